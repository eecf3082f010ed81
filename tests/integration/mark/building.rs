//! Programs written for Windows' compilers build here, and behave as they do there.

use std::fs;
use std::process::Command;

use encoding_rs::GBK;

/// Builds a folder of `files` and runs a `script` on it, unless `tool` is not installed.
#[track_caller]
fn passes_script(tool: &str, files: &[(&str, &[u8])], script: &str) {
    if Command::new(tool).arg("--version").output().is_err() {
        eprintln!("skipped, because {tool} is not installed");
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join("game").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    fs::write(folder.path().join("check.moves"), script).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.current_dir(&folder).args(["test", "check.moves", "--program", "game"]);
    let output = command.output().unwrap();
    let out = String::from_utf8_lossy(&output.stdout);
    let err = String::from_utf8_lossy(&output.stderr);
    assert!(out.ends_with("1 passed, 0 failed\n"), "{out}{err}");
}

#[test]
fn old_c_in_gbk_finds_its_header_and_its_data() {
    // The last byte of 運 in GBK is a backslash.
    let source = r#"#include <Stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include "inc\Board.H"
        typedef enum { false, true } bool;
        int index, read;
        void main() {
            char line[20], digits[9];
            FILE *file = fopen("Data\\rules.txt", "r");
            // 祝你好運
            srand(1);
            fgets(line, sizeof line, file);
            printf("%d of %d, %s, ", rand(), RAND_MAX, itoa(SIZE, digits, 2));
            show(strlen("黑棋●"), strlen(line));
        }
        void show(int stone, int line) { printf("%d and %d bytes\n", stone, line); }"#;
    let files: [(&str, &[u8]); 3] = [
        ("src/main.c", &GBK.encode(source).0),
        ("inc/board.h", b"#define SIZE 9\r\n"),
        ("data/Rules.txt", b"five\r\n"),
    ];
    passes_script("gcc", &files, "expect 41 of 32767, 1001, 6 and 5 bytes\n");
}

#[test]
fn visual_cpp_6_is_understood_and_a_missing_return_is_no_crash() {
    let source = r#"#include "StdAfx.h"
        #include <iostream.h>
        int show(int n) { cout << "stopped at " << n << endl; }
        void main() {
            char text[9];
            strcpy_s(text, "abc");
            for (int i = 0; i < 9; i++)
                if (text[i] == 'c') break;
            show(i);
            cout << "done" << endl;
        }"#;
    passes_script("g++", &[("a.cpp", source.as_bytes())], "expect stopped at 2\nexpect done\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_keyboard_behaves_as_on_windows() {
    let source = r#"#include <conio.h>
        #include <stdio.h>
        int main() {
            int number, sum = 0, i;
            for (i = 0; i < 8; i++) {
                while (_kbhit()) _getch();
                if (scanf("%d", &number) == 1) sum += number;
                fflush(stdin);
            }
            printf("sum %d\n", sum);
            while (!_kbhit()) {}
            for (i = 0; i < 2; i++) printf("key %d, ", _getch());
            return 0;
        }"#;
    let script = "abc\n1 100\n1\n1\n1\n1\n1\n1\nexpect sum 7\nw\nexpect key 119, key 13,\n";
    passes_script("gcc", &[("a.c", source.as_bytes())], script);
}

#[cfg(target_os = "linux")]
#[test]
fn python_has_msvcrt_and_reads_gbk() {
    let source = "# coding: gbk\nimport msvcrt, os, subprocess\nos.system('CLS')\n\
        open(os.path.join(os.path.dirname(__file__), 'game.log'), 'w')\n\
        print('规则：' + open('rules.txt').read())\n\
        while not msvcrt.kbhit(): pass\nprint(msvcrt.getch(), msvcrt.getch())\n";
    let files: [(&str, &[u8]); 2] =
        [("main.py", &GBK.encode(source).0), ("rules.txt", &GBK.encode("五子连珠").0)];
    passes_script("python3", &files, "expect 规则：五子连珠\nw\nexpect b'w' b'\\r'\n");
}

#[test]
fn a_python_package_may_have_relative_imports() {
    let main = b"from .words import GREETING\ninput('Name: ')\nprint(GREETING)\n";
    let files: [(&str, &[u8]); 2] =
        [("five/__main__.py", main), ("five/words.py", b"GREETING = 'Welcome'\n")];
    passes_script("python3", &files, "Ann\nexpect Welcome\n");
}

#[test]
fn java_may_have_a_package_and_a_misnamed_file() {
    let source = r#"package course.game;
        class Stone { static String black = "黑"; }
        public class TheGame {
            public static void main(String[] words) throws Exception {
                Thread.sleep(3600000);
                System.out.println(Stone.black + " moves");
            }
        }"#;
    passes_script("javac", &[("Game.java", &GBK.encode(source).0)], "expect 黑 moves\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_end_of_input_is_unknown_for_a_program_that_reads_only_keys() {
    if Command::new("gcc").arg("--version").output().is_err() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.c");
    fs::write(&path, "int main() { for (;;) { puts(\"Press a key\"); getch(); } }").unwrap();
    let marks = super::mark(&["gomoku", path.to_str().unwrap(), "--size", "9"]);
    assert!(
        marks.line("End of input").starts_with("unknown, it reads single keys"),
        "{}",
        marks.out
    );
    // The compiler's warnings go only with a failure.
    assert!(!marks.out.contains("warning"), "{}", marks.out);
}
