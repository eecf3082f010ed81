/* Gomoku, for two people or against the computer: the model solution.
   可以双人对弈、也可以人机对弈的五子棋：参考答案。 */

/* Lets Visual Studio accept sscanf. 让 Visual Studio 允许使用 sscanf。 */
#define _CRT_SECURE_NO_WARNINGS
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 20
#define LINE 80
#define EMPTY '.'
#define BLACK 'x' /* starts 黑方，先走 */
#define WHITE 'o' /* the computer, if it plays 白方，人机对弈时是电脑 */

/* One step along each of the four lines. The opposite step is its negative.
   沿横、竖和两条斜线各走一步时，行和列的变化；取负号就是反方向。 */
const int DOWN[4] = {0, 1, 1, 1};
const int RIGHT[4] = {1, 0, 1, -1};

char other(char side)
{
    return side == BLACK ? WHITE : BLACK;
}

/* Inside the program, rows and columns count from 0. 程序内部的行和列都从 0 算起。 */
int on_board(int row, int col)
{
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

void display(char board[SIZE][SIZE])
{
    printf("\n  ");
    for (int col = 0; col < SIZE; col++)
        printf(" %c", 'a' + col);
    printf("\n");
    for (int row = 0; row < SIZE; row++) {
        printf("%2d", row + 1);
        for (int col = 0; col < SIZE; col++)
            printf(" %c", board[row][col]);
        printf("\n");
    }
}

/* Stage 1. Reads a whole line, and keeps what fits. Returns 0 at the end of input, else 1.
   第 1 关：读入一整行，存不下的部分丢掉。输入已经结束时返回 0，否则返回 1。 */
int read_line(char line[LINE])
{
    int length = 0;
    int c;
    while ((c = getchar()) != '\n' && c != EOF)
        if (length < LINE - 1)
            line[length++] = (char)c;
    line[length] = '\0';
    return c != EOF || length > 0;
}

/* Stage 2. Turns "3e" into row 2, column 4, and returns 1. For a line that is no square, returns 0.
   第 2 关：把 "3e" 换算成行 2、列 4 并返回 1；这一行不是坐标时返回 0。 */
int read_square(const char *line, int *row, int *col)
{
    char letter, extra;
    /* A third item means that something follows the square. 读到第三项，说明坐标后面还有东西。 */
    if (sscanf(line, "%2d %c %c", row, &letter, &extra) != 2 || !isalpha((unsigned char)letter))
        return 0;
    *row -= 1;
    *col = tolower((unsigned char)letter) - 'a';
    return 1;
}

/* Stage 3. Counts side's stones in an unbroken line that starts one step away from a cell.
   第 3 关：从这一格的下一格起，沿 (down, right) 方向数 side 连续有几个子。 */
int count_stones(char board[SIZE][SIZE], int row, int col, int down, int right, char side)
{
    int count = 0;
    int r = row + down, c = col + right;
    while (on_board(r, c) && board[r][c] == side) {
        count++;
        r += down;
        c += right;
    }
    return count;
}

/* Stage 3. Returns 1 if the stone just put here makes five or more in a row, else 0.
   第 3 关：刚下在这里的棋子连成五子或更多就返回 1，否则返回 0。 */
int judge(char board[SIZE][SIZE], int row, int col)
{
    char side = board[row][col];
    for (int way = 0; way < 4; way++) {
        int ahead = count_stones(board, row, col, DOWN[way], RIGHT[way], side);
        int behind = count_stones(board, row, col, -DOWN[way], -RIGHT[way], side);
        if (behind + 1 + ahead >= 5)
            return 1;
    }
    return 0;
}

/* Stage 4. Returns 1 if a stone may be put here. Otherwise says why not, and returns 0.
   第 4 关：这里可以落子就返回 1；否则说明原因，返回 0。 */
int check_move(char board[SIZE][SIZE], int row, int col)
{
    if (!on_board(row, col))
        printf("That square is off the board.\n");
    else if (board[row][col] != EMPTY)
        printf("That square is occupied.\n");
    else
        return 1;
    return 0;
}

/* Stage 5. What side's stones along one line, from 0 to 3, make an empty cell worth to white.
   第 5 关：在 way 这条线（0 到 3）上，side 的棋子让这个空位对白方来说值几分。 */
int line_score(char board[SIZE][SIZE], int row, int col, int way, char side)
{
    /* By stones, and then by open ends. 第一个下标是子数，第二个是空端数。 */
    const int attack[5][3] = {{0, 0, 0}, {2, 2, 2}, {0, 8, 30}, {0, 50, 200}, {1000, 1000, 1000}};
    const int defence[5][3] = {{0, 0, 0}, {1, 1, 1}, {0, 5, 10}, {0, 20, 100}, {500, 500, 500}};
    int stones = 0, open_ends = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        int down = sign * DOWN[way], right = sign * RIGHT[way];
        int count = count_stones(board, row, col, down, right, side);
        int r = row + (count + 1) * down, c = col + (count + 1) * right;
        stones += count;
        if (on_board(r, c) && board[r][c] == EMPTY)
            open_ends++;
    }
    if (stones > 4)
        stones = 4;
    return side == WHITE ? attack[stones][open_ends] : defence[stones][open_ends];
}

/* Stage 5. Chooses the first empty cell with the highest sum of line_score.
   第 5 关：选出 line_score 总和最高的空位；并列时取最靠前的。 */
void computer_move(char board[SIZE][SIZE], int *best_row, int *best_col)
{
    int highest = -1;
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++) {
            int sum = 0;
            if (board[row][col] != EMPTY)
                continue;
            for (int way = 0; way < 4; way++) {
                sum += line_score(board, row, col, way, WHITE);
                sum += line_score(board, row, col, way, BLACK);
            }
            if (sum > highest) {
                highest = sum;
                *best_row = row;
                *best_col = col;
            }
        }
}

/* Asks until it gets a legal move. Returns 0 if the input ends first.
   反复询问，直到得到合法的一步；中途输入结束则返回 0。 */
int person_move(char board[SIZE][SIZE], char side, int *row, int *col)
{
    char line[LINE];
    for (;;) {
        printf("Your move (%c): ", side);
        if (!read_line(line))
            return 0;
        if (!read_square(line, row, col))
            printf("Type a row and a column, such as 3e.\n");
        else if (check_move(board, *row, *col))
            return 1;
    }
}

/* Plays until a side wins, the board is full or the input ends.
   一直下到一方获胜、棋盘下满或输入结束。 */
void play_game(int people)
{
    char board[SIZE][SIZE];
    char side = BLACK;
    memset(board, EMPTY, sizeof board);
    display(board);

    for (int stones = 0; stones < SIZE * SIZE; stones++) {
        int row = 0, col = 0;
        if (side == WHITE && people == 1) {
            computer_move(board, &row, &col);
            printf("Computer plays %d%c\n", row + 1, 'a' + col);
        } else if (!person_move(board, side, &row, &col)) {
            return;
        }
        board[row][col] = side;
        display(board);

        if (judge(board, row, col)) {
            printf("%s wins.\n", side == BLACK ? "Black" : "White");
            return;
        }
        side = other(side);
    }
    printf("A draw.\n");
}

int main(void)
{
    char line[LINE];
    int people = 0;
    while (people != 1 && people != 2) {
        printf("Gomoku. How many people play, 1 or 2? ");
        if (!read_line(line))
            return 0;
        people = atoi(line);
    }
    play_game(people);
    return 0;
}
