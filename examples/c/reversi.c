/* Reversi against the computer: the starter. Its stages are in reversi.md.
   人机对弈的黑白棋：起始代码。请按 reversi.zh.md 逐关完成各处 TODO。 */

/* Lets Visual Studio accept sscanf. 让 Visual Studio 允许使用 sscanf。 */
#define _CRT_SECURE_NO_WARNINGS
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 8
#define LINE 80
#define EMPTY ' '
#define PERSON 'o'   /* white 白方 */
#define COMPUTER '*' /* black 黑方 */

/* One step in each of the eight directions. 八个方向上各走一步时，行和列的变化。 */
const int DOWN[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
const int RIGHT[8] = {-1, 0, 1, -1, 1, -1, 0, 1};

char other(char side)
{
    return side == PERSON ? COMPUTER : PERSON;
}

/* Inside the program, rows and columns count from 0. 程序内部的行和列都从 0 算起。 */
int on_board(int row, int col)
{
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

int count_discs(char board[SIZE][SIZE], char side)
{
    int count = 0;
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++)
            if (board[row][col] == side)
                count++;
    return count;
}

/* How many discs side is ahead by. side 比对方多几个子，落后时为负数。 */
int get_score(char board[SIZE][SIZE], char side)
{
    return count_discs(board, side) - count_discs(board, other(side));
}

void display(char board[SIZE][SIZE])
{
    const char *rule = "  +---+---+---+---+---+---+---+---+";
    printf("\n    a   b   c   d   e   f   g   h\n%s\n", rule);
    for (int row = 0; row < SIZE; row++) {
        printf("%2d|", row + 1);
        for (int col = 0; col < SIZE; col++)
            printf(" %c |", board[row][col]);
        printf("\n%s\n", rule);
    }
}

/* Stage 1. Reads a whole line, and keeps what fits. Returns 0 at the end of input, else 1.
   第 1 关：读入一整行，存不下的部分丢掉。输入已经结束时返回 0，否则返回 1。 */
int read_line(char line[LINE])
{
    int length = 0;
    int c;
    /* TODO: at the end of input getchar gives EOF for ever, so this loop never ends.
       输入结束后 getchar 总是返回 EOF，这个循环永远停不下来。 */
    while ((c = getchar()) != '\n')
        if (length < LINE - 1)
            line[length++] = (char)c;
    line[length] = '\0';
    return 1;
}

/* Stage 2. Turns "3e" into row 2, column 4, and returns 1. For a line that is no square, returns 0.
   第 2 关：把 "3e" 换算成行 2、列 4 并返回 1；这一行不是坐标时返回 0。 */
int read_square(const char *line, int *row, int *col)
{
    char letter;
    /* TODO: one slip of the finger ends the whole game, and "3e3f" is taken for "3e".
       现在敲错一次，整局棋就没了；"3e3f" 还会被当成 "3e"。 */
    if (sscanf(line, "%2d %c", row, &letter) != 2)
        exit(1);
    *row -= 1;
    *col = tolower((unsigned char)letter) - 'a';
    return 1;
}

/* Stage 3. How many discs a disc of side's here would bracket in one direction, from 0 to 7.
   第 3 关：side 下在这里，在 way 方向（0 到 7）上能夹住几个子。 */
int bracketed(char board[SIZE][SIZE], int row, int col, int way, char side)
{
    /* TODO: walk over the other side's discs, and see what comes after them.
       沿这个方向越过对方的棋子，再看后面是什么。 */
    (void)board, (void)row, (void)col, (void)way, (void)side; /* not used yet 暂时没用到 */
    return 0;
}

/* Stage 3. Sets moves to 1 where side may play and to 0 elsewhere. Returns the number of 1s.
   第 3 关：side 能下的位置在 moves 里记 1，其余记 0；返回能下的位置数。 */
int valid_moves(char board[SIZE][SIZE], int moves[SIZE][SIZE], char side)
{
    int count = 0;
    /* TODO: every empty square counts for now. It must also bracket something.
       现在只要是空位就算；还应当至少夹住一个子。 */
    (void)side; /* not used yet 暂时没用到 */
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++) {
            moves[row][col] = board[row][col] == EMPTY;
            count += moves[row][col];
        }
    return count;
}

/* Stage 3. Puts down a disc, and flips all that it brackets.
   第 3 关：落子，并翻转所有被夹住的棋子。 */
void make_move(char board[SIZE][SIZE], int row, int col, char side)
{
    /* TODO: nothing is flipped yet. 现在只落子，不翻转。 */
    board[row][col] = side;
}

/* Stage 3. Who moves after side has moved, or EMPTY if the game is over.
   第 3 关：side 下完之后轮到谁；对局结束时返回 EMPTY。 */
char next_turn(char board[SIZE][SIZE], char side)
{
    int moves[SIZE][SIZE];
    /* TODO: when only one side has no move, it passes and the game goes on.
       只有一方无子可下时，应当让它停一手，对局继续。 */
    if (valid_moves(board, moves, other(side)) > 0)
        return other(side);
    return EMPTY;
}

/* Stage 4. Returns 1 if the person may play here. Otherwise says why not, and returns 0.
   第 4 关：玩家可以下在这里就返回 1；否则说明原因，返回 0。 */
int check_move(char board[SIZE][SIZE], int row, int col)
{
    /* TODO: also refuse a square that is occupied, or that flips nothing.
       已有棋子的位置、不能翻转任何棋子的位置，也要拒绝。 */
    (void)board; /* not used yet 暂时没用到 */
    if (!on_board(row, col))
        printf("That square is off the board.\n");
    else
        return 1;
    return 0;
}

/* Stage 5. The highest get_score that side can reach in one move, but never less than 0.
   第 5 关：side 再下一步能得到的最高 get_score，最低记为 0。 */
int best_move(char board[SIZE][SIZE], char side)
{
    /* TODO: try each move on a copy of the board; memcpy makes one.
       用 memcpy 复制一份棋盘，在副本上逐个试下。 */
    (void)board, (void)side; /* not used yet 暂时没用到 */
    return 0;
}

/* Stage 5. Chooses the first move that leaves the person the lowest best_move.
   第 5 关：选出让玩家的 best_move 最低的一步；并列时取最靠前的。 */
void computer_move(char board[SIZE][SIZE], int *best_row, int *best_col)
{
    int moves[SIZE][SIZE];
    valid_moves(board, moves, COMPUTER);
    /* TODO: it does not think yet, and takes the last legal square.
       电脑还不会思考，总是下在最后一个能下的位置。 */
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++)
            if (moves[row][col]) {
                *best_row = row;
                *best_col = col;
            }
}

/* Asks until it gets a legal move. Returns 0 if the input ends first.
   反复询问，直到得到合法的一步；中途输入结束则返回 0。 */
int person_move(char board[SIZE][SIZE], int *row, int *col)
{
    char line[LINE];
    for (;;) {
        printf("Your move: ");
        if (!read_line(line))
            return 0;
        if (!read_square(line, row, col))
            printf("Type a row and a column, such as 3e.\n");
        else if (check_move(board, *row, *col))
            return 1;
    }
}

void show_result(char board[SIZE][SIZE])
{
    int lead = get_score(board, PERSON);
    printf("You %d, computer %d. ", count_discs(board, PERSON), count_discs(board, COMPUTER));
    printf("%s\n", lead > 0 ? "You win." : lead < 0 ? "The computer wins." : "A draw.");
}

/* Plays one game, which side starts. Returns 0 if the input ends first.
   下一局棋，side 先走；中途输入结束则返回 0。 */
int play_game(char side)
{
    char board[SIZE][SIZE];
    memset(board, EMPTY, sizeof board);
    board[3][3] = board[4][4] = PERSON;
    board[3][4] = board[4][3] = COMPUTER;
    display(board);

    while (side != EMPTY) {
        int row = 0, col = 0;
        if (side == COMPUTER) {
            computer_move(board, &row, &col);
            printf("Computer plays %d%c\n", row + 1, 'a' + col);
        } else if (!person_move(board, &row, &col)) {
            return 0;
        }
        make_move(board, row, col, side);
        display(board);

        char next = next_turn(board, side);
        if (next == side)
            printf("%s\n", side == PERSON ? "The computer must pass." : "You must pass.");
        side = next;
    }
    show_result(board);
    return 1;
}

int main(void)
{
    char line[LINE];
    char first = PERSON;
    printf("Reversi. You are white (%c); the computer is black (%c).\n", PERSON, COMPUTER);
    while (play_game(first)) {
        printf("Play again? (y/n) ");
        if (!read_line(line) || tolower((unsigned char)line[0]) != 'y')
            break;
        first = other(first);
    }
    return 0;
}
