//! The student's Gomoku.

use super::{Grid, Student, at, put, squares};

type Point = (i32, i32);

pub fn play(student: &Student) {
    let size = student.size(9);
    let mut grid = vec![vec![0; size]; size];
    let (mut side, mut chance) = (1, 7u32);
    student.show(&grid);
    if student.has("centre-first") {
        student.print("Black starts in the centre.\n");
    }
    loop {
        let free: Vec<Point> = squares(&grid).filter(|&it| at(&grid, it) == Some(0)).collect();
        if free.is_empty() {
            return student.print("A draw.\n");
        }
        chance = chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let is_computer = student.has("random") && side == 2;
        let square = if is_computer {
            free[(chance >> 16) as usize % free.len()]
        } else {
            ask(student, &grid)
        };
        if at(&grid, square).is_some() {
            put(&mut grid, square, side);
        }
        let has_won = wins(student, &grid, square, side);
        let mut shown = grid.clone();
        if student.has("marks-last") {
            put(&mut shown, square, 3);
        }
        let is_mid_round = student.has("rounds") && side == 1 && !has_won;
        if !(is_mid_round || has_won && student.has("no-last-board")) {
            student.show(&shown);
        }
        if has_won {
            assert!(!student.has("five-crashes"));
            student.print("We have a winner.\n");
            if student.has("restarts") {
                return play(student);
            } else if !student.has("plays-on") {
                return;
            }
        }
        side = 3 - side;
    }
}

/// Tests the bounds and then the stone, but never goes back to the bounds.
fn ask_in_two_loops(student: &Student, grid: &Grid) -> Point {
    let mut square = student.square(grid.len());
    while at(grid, square).is_none() {
        square = student.square(grid.len());
    }
    while matches!(at(grid, square), Some(1..)) {
        square = student.square(grid.len());
    }
    square
}

/// Reads both sides' moves before it looks at either, and prints no board until then.
pub fn play_both_at_once(student: &Student) {
    let size = student.size(9);
    let mut grid = vec![vec![0; size]; size];
    loop {
        let moves = [(student.square(size), 1), (student.square(size), 2)];
        let are_free = moves.iter().all(|&(square, _)| at(&grid, square) == Some(0));
        if (!are_free || moves[0].0 == moves[1].0) && !student.has("skips-illegal") {
            student.print("Both of you, choose again.\n");
            continue;
        }
        let mut has_won = false;
        for (square, side) in moves {
            if at(&grid, square) == Some(0) {
                put(&mut grid, square, side);
                has_won |= wins(student, &grid, square, side);
            }
        }
        student.show(&grid);
        if has_won {
            return student.print("We have a winner.\n");
        }
    }
}

fn ask(student: &Student, grid: &Grid) -> Point {
    if student.has("two-loops") {
        return ask_in_two_loops(student, grid);
    }
    loop {
        let square = student.square(grid.len());
        let is_last_row = square.0 == grid.len() as i32 - 1;
        let middle = grid.len() as i32 / 2;
        let is_first = squares(grid).all(|it| at(grid, it) == Some(0));
        match at(grid, square) {
            _ if student.has("centre-first") && is_first && square != (middle, middle) => {
                student.print("You cannot play there.\n")
            }
            Some(0) if !(is_last_row && student.has("refuses-last-row")) => return square,
            Some(1..) if student.has("takes-occupied") => return square,
            None if student.has("junk-costs-turn") && square == (-1, -1) => return square,
            None if student.has("takes-off-board") => return square,
            _ => student.print("You cannot play there.\n"),
        }
    }
}

fn wins(student: &Student, grid: &Grid, (row, column): Point, side: u8) -> bool {
    let size = grid.len() as i32;
    let is_own = |(row, column): Point| match () {
        _ if student.has("wraps") => {
            at(grid, (row + column.div_euclid(size), column.rem_euclid(size))) == Some(side)
        }
        _ => at(grid, (row, column)) == Some(side) && !(student.has("misses-edge") && column == 0),
    };
    let run = |(down, right): Point| {
        (1..).take_while(|nth| is_own((row + nth * down, column + nth * right))).count()
    };
    [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, right)| {
        let back = if student.has("bends") && down * right != 0 {
            (-down, right)
        } else {
            (-down, -right)
        };
        let (ahead, behind) = (run((down, right)), run((-down, -right)));
        match () {
            _ if student.has("misses-diagonal") && right == -1 => false,
            _ if student.has("counts-one-way") => ahead.max(behind) >= 4,
            _ if student.has("four-wins") => ahead + behind >= 3,
            _ if student.has("exactly-five") => ahead + behind == 4,
            _ => ahead + behind.max(run(back)) >= 4,
        }
    })
}
