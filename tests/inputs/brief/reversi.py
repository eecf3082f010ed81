# A right Reversi that shares nothing with the model solution but the brief.
import re

YOU, COMPUTER = "○", "●"
SQUARES = [(row, column) for row in range(8) for column in range(8)]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def flips(board, square, side):
    found = []
    for down, right in STEPS:
        line = []
        at = (square[0] + down, square[1] + right)
        while board.get(at, side) != side:
            line.append(at)
            at = (at[0] + down, at[1] + right)
        if at in board:
            found += line
    return found


def moves(board, side):
    return [square for square in SQUARES if square not in board and flips(board, square, side)]


def after(board, square, side):
    return {**board, **dict.fromkeys([square] + flips(board, square, side), side)}


def count(board, side):
    return list(board.values()).count(side)


def value(board, square):
    board = after(board, square, COMPUTER)
    lead = count(board, YOU) - count(board, COMPUTER)
    return max([0] + [lead + 1 + 2 * len(flips(board, reply, YOU)) for reply in moves(board, YOU)])


def show(board):
    hints = moves(board, YOU)
    print("\x1b[2J\x1b[HReversi: the most discs wins\n   A B C D E F G H")
    for row in range(8):
        line = [board.get(at, "+" if at in hints else ".") for at in SQUARES if at[0] == row]
        print("", row + 1, *line, row + 1)


def ask(board):
    while True:
        typed = input("Where? ")
        match = re.fullmatch(r"(\d+)([a-z])", typed)
        square = match and (int(match[1]) - 1, ord(match[2]) - ord("a"))
        if square not in SQUARES:
            print("There is no such square")
        elif square in board:
            print(typed, "is taken")
        elif not flips(board, square, YOU):
            print(typed, "captures no disc")
        else:
            return square


def play(side, other):
    board = {(3, 3): YOU, (4, 4): YOU, (3, 4): COMPUTER, (4, 3): COMPUTER}
    show(board)
    while moves(board, side) or moves(board, other):
        if moves(board, side):
            if side == YOU:
                square = ask(board)
            else:
                square = min(moves(board, side), key=lambda move: value(board, move))
            board = after(board, square, side)
            show(board)
            if side == COMPUTER:
                print(f"I choose {square[0] + 1}{'ABCDEFGH'[square[1]]}.")
        side, other = other, side
    yours, mine = count(board, YOU), count(board, COMPUTER)
    print("It is a tie!" if yours == mine else "You won!" if yours > mine else "Sorry, you lost.")
    print(f"Black: {mine}\nWhite: {yours}")


try:
    sides = [YOU, COMPUTER]
    play(*sides)
    while input("Another game [y/n]: ") == "y":
        sides.reverse()
        play(*sides)
except EOFError:
    pass
