//! The student's Reversi.

use super::{Grid, KEYS, Student, at, put, squares};

type Point = (i32, i32);

pub fn play(student: &Student) {
    let size = student.size(8);
    let mut grid = vec![vec![0; size]; size];
    let (near, corner) = (size / 2 - 1, if student.has("mirrored") { 1 } else { 2 });
    (grid[near][near], grid[near + 1][near + 1]) = (corner, corner);
    (grid[near][near + 1], grid[near + 1][near]) = (3 - corner, 3 - corner);
    let computer = ["classic", "greedy"].iter().any(|method| student.has(method));
    let mut is_paused = student.has("silent-pause");
    let (mut side, mut passes) = (if student.has("goes-first") { 2 } else { 1 }, 0);
    loop {
        let legal = moves(&grid, side);
        let mut shown = grid.clone();
        legal.iter().filter(|_| student.has("hints")).for_each(|&hint| put(&mut shown, hint, 3));
        for (key, &square) in (4..).zip(&legal).filter(|_| student.has("keys-on-board")) {
            put(&mut shown, square, key);
        }
        let is_over = match () {
            _ if student.has("ends-when-full") => squares(&grid).all(|it| at(&grid, it) != Some(0)),
            _ if student.has("misses-deadlock") => {
                (0..3).any(|cell| squares(&grid).all(|it| at(&grid, it) != Some(cell)))
            }
            _ if student.has("ends-at-pass") => legal.is_empty(),
            _ if student.has("counts-passes") => legal.is_empty() && passes == 1,
            _ => legal.is_empty() && moves(&grid, 3 - side).is_empty(),
        };
        if !(is_over && student.has("no-last-board")) {
            student.show(&shown);
        }
        if std::mem::take(&mut is_paused) {
            student.print("Your move: ");
            student.line();
        }
        if is_over {
            return student.print(&result(&grid));
        }
        let is_person_kept = student.has("only-computer-passes") && side == 1;
        let is_stuck =
            student.has("never-passes") || is_person_kept || moves(&grid, 3 - side).is_empty();
        if legal.is_empty() && (!is_stuck || student.has("counts-passes")) {
            passes += 1;
            student.print("No move.\n");
            while student.has("typed-pass") && student.line() != "weiter" {
                student.print("Type weiter to go on.\n");
            }
            // Whatever is no square is read as the first, which passes only while it is empty.
            while student.has("sign-passes") {
                student.print("Type = to pass.\n");
                let line = student.line();
                let is_lucky = !line.is_empty() && !line.contains(' ') && grid[0][0] == 0;
                if line == "=" || is_lucky {
                    break;
                }
            }
            let wants_empty_square = student.has("empty-square-passes") && side == 1;
            while wants_empty_square && at(&grid, student.square(size)) != Some(0) {
                student.print("You cannot play there.\n");
            }
            if student.has("enter") {
                student.line();
            }
        } else if computer && side == 2 {
            if student.has("thinks") {
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
            while student.has("cont") && student.line() != "cont" {
                student.print("Not your turn.\n");
            }
            grid = after(&grid, choose(student, &grid, &legal), side);
            passes = 0;
        } else if student.has("list") || student.has("keys-on-board") {
            grid = after(&grid, pick(student, &legal), side);
        } else {
            ask(student, &mut grid, side);
        }
        side = 3 - side;
    }
}

fn result(grid: &Grid) -> String {
    let [one, two] = [1, 2].map(|side| grid.iter().flatten().filter(|&&it| it == side).count());
    let winner = match () {
        _ if one == two => "A draw.\n".into(),
        _ => format!("Player {} wins.\n", if one > two { 1 } else { 2 }),
    };
    format!("Game over: {one} to {two}.\n{winner}")
}

fn pick(student: &Student, legal: &[Point]) -> Point {
    // The list is in no order that could be guessed.
    let mut listed = legal.to_vec();
    if student.has("list") {
        listed.sort_by_key(|(row, column)| (row * 7 + column * 3) % 5);
        for (nth, (row, column)) in listed.iter().enumerate() {
            let key = if student.has("no-keys") { String::new() } else { format!("[{}]", nth + 1) };
            student.print(&format!("{key} x={column}, y={row}  "));
        }
    }
    loop {
        student.print("\nWhich? ");
        let line = student.line();
        let index = match student.has("list") {
            true => line.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
            false => KEYS.iter().position(|&key| [key] == line.as_bytes()),
        };
        match index {
            Some(index) if index < listed.len() || student.has("trusts-choice") => {
                return listed[index];
            }
            _ => student.print("No such move."),
        }
    }
}

fn ask(student: &Student, grid: &mut Grid, side: u8) {
    loop {
        let mut square = student.square(grid.len());
        if student.has("column-wraps") && square.1 == grid.len() as i32 {
            square = (square.0 + 1, 0);
        }
        assert!(!student.has("crashes-at-a-move"));
        let lines = lines(grid, square, side);
        assert!(!lines.is_empty() || !student.has("flipless-crashes"));
        let is_free = at(grid, square).is_some_and(|it| it == 0 || student.has("takes-occupied"));
        let seems_to_flip = student.has("takes-flipless")
            || (student.has("takes-one-flipless") && square == (5, 5))
            || (student.has("takes-beside-own") && is_beside(grid, square, side))
            || (student.has("joins-rows") && flips_in_flat_array(grid, square, side));
        if is_free && (!lines.is_empty() || seems_to_flip) {
            put(grid, square, side);
            for line in lines.iter().filter(|_| !student.has("flips-nothing")) {
                let is_lower_right = line[0] == (square.0 + 1, square.1 + 1);
                let most = match () {
                    _ if student.has("misses-direction") && is_lower_right => 0,
                    _ if student.has("flips-five") => 5,
                    _ => line.len(),
                };
                line.iter().take(most).for_each(|&disc| put(grid, disc, side));
            }
            if student.has("enter") {
                student.print("Press Enter.");
                student.line();
            }
            return;
        }
        student.print("You cannot play there.\n");
        if student.has("illegal-costs-turn") {
            return;
        }
    }
}

fn lines(grid: &Grid, (row, column): Point, side: u8) -> Vec<Vec<Point>> {
    let line = |(down, right): Point| {
        let step = |nth| (row + nth * down, column + nth * right);
        let run: Vec<Point> =
            (1..).map(step).take_while(|&it| at(grid, it) == Some(3 - side)).collect();
        (!run.is_empty() && at(grid, step(run.len() as i32 + 1)) == Some(side)).then_some(run)
    };
    (0..9).filter(|&nth| nth != 4).map(|nth| (nth / 3 - 1, nth % 3 - 1)).filter_map(line).collect()
}

fn is_beside(grid: &Grid, (row, column): Point, side: u8) -> bool {
    (0..9).any(|nth| at(grid, (row + nth / 3 - 1, column + nth % 3 - 1)) == Some(side))
}

/// As in a C array, the end of one row is followed by the start of the next.
fn flips_in_flat_array(grid: &Grid, (row, column): Point, side: u8) -> bool {
    let (cells, size) = (grid.concat(), grid.len() as i32);
    [1, size - 1, size + 1, -1, 1 - size, -1 - size].into_iter().any(|step| {
        let cell = |nth: i32| cells.get((row * size + column + nth * step) as usize).copied();
        let end = (1..).find(|&nth| cell(nth) != Some(3 - side)).unwrap();
        end > 1 && cell(end) == Some(side)
    })
}

fn moves(grid: &Grid, side: u8) -> Vec<Point> {
    squares(grid)
        .filter(|&it| at(grid, it) == Some(0) && !lines(grid, it, side).is_empty())
        .collect()
}

fn after(grid: &Grid, square: Point, side: u8) -> Grid {
    let mut next = grid.clone();
    lines(grid, square, side)
        .concat()
        .into_iter()
        .chain([square])
        .for_each(|it| put(&mut next, it, side));
    next
}

fn choose(student: &Student, grid: &Grid, legal: &[Point]) -> Point {
    let lead =
        |grid: &Grid| grid.iter().flatten().map(|&it| [0, 1, -1][usize::from(it)]).sum::<i32>();
    let value = |square: &&Point| {
        let next = after(grid, **square, 2);
        let replies = moves(&next, 1).into_iter().map(|reply| lead(&after(&next, reply, 1)));
        if student.has("greedy") { lead(&next) } else { replies.fold(0, i32::max) }
    };
    *legal.iter().min_by_key(value).unwrap()
}
