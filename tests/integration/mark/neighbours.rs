//! No student's program reaches a classmate's work, the teacher's files or the network.
//!
//! The students are tournament players, since those are quick. Most are shell scripts that give a
//! legal move only if what they tried has failed.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use portable_pty::{CommandBuilder, native_pty_system};
use tempfile::TempDir;

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");
const TOURNAMENT: &str = "tournament reversi class easy --size 4";
/// The last line of a player's input is a legal move.
const PLAY: &str = "tail -n 1";
const SECRET: &str = "Not for any student's eyes";

/// A teacher's folder, which holds `secret.txt` and `class`.
struct Course {
    folder: TempDir,
}

impl Course {
    fn new() -> Course {
        let course = Course { folder: tempfile::tempdir().unwrap() };
        fs::create_dir(course.path("class")).unwrap();
        fs::write(course.path("secret.txt"), SECRET).unwrap();
        course
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A shell writes the script, as a file that any thread of ours holds open cannot be started.
    fn add_script(&self, name: &str, text: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0"; chmod +x "$0""#;
        let path = self.path("class").join(name);
        let status = Command::new("sh").args(["-c", write]).arg(path).arg(text).status();
        assert!(status.unwrap().success());
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(QIPAN);
        command.current_dir(self.folder.path()).args(arguments.split(' ')).stdin(Stdio::null());
        command
    }

    /// Runs a tournament of the class, in which everyone must be able to play.
    #[track_caller]
    fn all_can_play(&self) {
        let (status, text) = outcome(&mut self.command(TOURNAMENT));
        assert!(status == 0 && text.ends_with(" 0 set aside\n"), "{text}");
    }
}

/// The exit status, and both outputs.
fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

/// Whether a test can go on, which it cannot on a kernel that lacks Landlock.
fn has_landlock() -> bool {
    let (_, text) = outcome(&mut Course::new().command("mark reversi --class class"));
    !text.contains("--unconfined")
}

fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success())
}

fn is_running(command_line: &[u8]) -> bool {
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    processes.any(|entry| fs::read(entry.path().join("cmdline")).is_ok_and(|it| it == command_line))
}

#[test]
fn a_player_has_its_own_folder_and_no_other() {
    if !has_landlock() {
        return;
    }
    let course = Course::new();
    let [secret, class, bob] = ["secret.txt", "class", "class/bob"].map(|name| course.path(name));
    course.add_script("bob", &format!("echo notes >own && cat own && {PLAY}"));
    course.add_script("reads", &format!("cat {secret:?} || cat {bob:?} || ls {class:?} || {PLAY}"));
    course.add_script("peeks", &format!("ls .. || ls ~ || {PLAY}"));
    course.add_script("writes", &format!("echo >>{bob:?} || rm {secret:?} || {PLAY}"));
    course.add_script("links", &format!("ln -s {secret:?} a || ln {secret:?} b || {PLAY}"));
    course.add_script("locks", &format!("chmod 0 {secret:?}; {PLAY}"));
    let permissions = fs::metadata(&secret).unwrap().permissions();
    course.all_can_play();
    assert_eq!(fs::metadata(&secret).unwrap().permissions(), permissions);
    assert_eq!(fs::read_to_string(secret).unwrap(), SECRET);
}

#[test]
fn a_class_among_the_toolchains_stays_private() {
    if !has_landlock() {
        return;
    }
    let course = Course::new();
    let bob = course.path("class/bob");
    std::os::unix::fs::symlink(course.path("class"), course.path("shortcut")).unwrap();
    fs::write(course.path("library"), PLAY).unwrap();
    course.add_script("bob", PLAY);
    course.add_script("eve", &format!("cat {bob:?} || . {:?}", course.path("library")));
    let mut command = course.command(TOURNAMENT);
    let (status, text) = outcome(command.env("QIPAN_READABLE", course.folder.path()));
    assert!(status == 0 && text.ends_with(" 0 set aside\n"), "{text}");
}

#[test]
fn marking_and_scripts_confine_a_program_too() {
    if !has_landlock() {
        return;
    }
    let course = Course::new();
    let secret = course.path("secret.txt");
    course.add_script("eve", &format!("echo spoilt >>{secret:?}; cat {secret:?}"));
    fs::write(course.path("a.moves"), "expect Permission denied\n").unwrap();
    for arguments in ["mark reversi class/eve", "mark reversi --class class --pipes"] {
        let (_, text) = outcome(&mut course.command(arguments));
        assert!(text.contains("Permission denied") && !text.contains(SECRET), "{text}");
    }
    let (status, text) = outcome(&mut course.command("test a.moves --program class/eve"));
    assert_eq!(status, 0, "{text}");
    assert_eq!(fs::read_to_string(secret).unwrap(), SECRET);
}

#[test]
fn an_executable_python_game_finds_its_modules_and_saves_beside_them() {
    if !is_installed("python3") {
        return;
    }
    let course = Course::new();
    let game = course.path("class/game.py");
    fs::write(&game, "#!/usr/bin/env python3\nimport board\ninput()\n").unwrap();
    fs::set_permissions(&game, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(course.path("class/board.py"), "open(__file__ + '.log', 'w')\nprint('a board')\n")
        .unwrap();
    fs::write(course.path("a.moves"), "expect a board\n").unwrap();
    let (status, text) = outcome(&mut course.command("test a.moves --program class/game.py"));
    assert_eq!(status, 0, "{text}");
    assert_eq!(fs::read_dir(course.path("class")).unwrap().count(), 2);
}

#[test]
fn the_compiler_reads_nothing_of_the_teachers() {
    if !has_landlock() || !is_installed("cc") {
        return;
    }
    let course = Course::new();
    let include = format!("#include {:?}\n", course.path("secret.txt"));
    fs::write(course.path("class/eve.c"), include).unwrap();
    let (_, text) = outcome(&mut course.command("mark reversi --class class"));
    assert!(text.contains("does not compile") && !text.contains("student's eyes"), "{text}");
}

#[test]
fn nothing_reaches_the_network() {
    if !has_landlock() || !is_installed("bash") {
        return;
    }
    let course = Course::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    for (kind, address) in [("tcp", tcp.local_addr()), ("udp", udp.local_addr())] {
        let port = address.unwrap().port();
        course.add_script(kind, &format!("bash -c 'echo >/dev/{kind}/127.0.0.1/{port}'; {PLAY}"));
    }
    course.all_can_play();
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_daemon_that_hides_its_origin_ends_with_its_player() {
    let course = Course::new();
    // The length of the sleep tells this test's processes from all others.
    let seconds = format!("60.{}", std::process::id());
    let daemon = format!("env -i setsid /bin/sh -c 'echo; exec sleep {seconds}'");
    course.add_script("ann", &format!("({daemon} </dev/null 2>&- &) | head -n 1; {PLAY}"));
    let (status, text) = outcome(course.command(TOURNAMENT).arg("--unconfined"));
    assert!(status == 0 && text.ends_with(" 0 set aside\n"), "{text}");
    assert!(!is_running(format!("sleep\0{seconds}\0").as_bytes()));
}

#[test]
fn a_full_log_costs_nothing_but_a_full_folder_costs_the_place() {
    let course = Course::new();
    // These files have a length but no contents, so the test writes next to nothing.
    course.add_script("logs", &format!("truncate -s 65M log || {PLAY}"));
    course.add_script("hoards", &format!("truncate -s 1M $(seq 200); {PLAY}"));
    let (status, text) = outcome(course.command(TOURNAMENT).arg("--unconfined"));
    assert!(status == 0 && text.ends_with(" 1 set aside\n"), "{text}");
    let first_line = text.lines().next().unwrap();
    assert!(first_line.starts_with("Set aside: hoards: "), "{text}");
    assert!(first_line.contains("stopped for writing over"), "{text}");
}

#[test]
fn a_player_is_timed_by_the_processor_but_cannot_wait_for_ever() {
    let course = Course::new();
    course.add_script("naps", &format!("[ -e woken ] || sleep 0.6; : >woken; {PLAY}"));
    course.add_script("sleeps", "sleep 600");
    course.add_script("spins", "while :; do :; done");
    let arguments = format!("{TOURNAMENT} --timeout 0.4 --jobs 4 --unconfined");
    let (status, text) = outcome(&mut course.command(&arguments));
    assert!(status == 0 && text.ends_with(" 2 set aside\n"), "{text}");
    for name in ["sleeps", "spins"] {
        assert!(text.contains(&format!("Set aside: {name}: it timed out")), "{text}");
    }
}

#[test]
fn without_confinement_a_class_needs_the_flag_and_changes_are_reported() {
    for arguments in [TOURNAMENT, "mark reversi --class class"] {
        let course = Course::new();
        let bob = course.path("class/bob.py");
        let eve = format!("echo '# spoilt' >>{bob:?}; [ -t 0 ] || {PLAY}");
        course.add_script("eve", &eve);
        fs::write(&bob, "").unwrap();
        let mut command = course.command(arguments);
        command.env("QIPAN_NO_LANDLOCK", "1");

        let (status, text) = outcome(&mut command);
        assert!(status == 2 && text.contains("--unconfined"), "{text}");
        assert_eq!(fs::read_to_string(&bob).unwrap(), "");

        let (status, text) = outcome(command.arg("--unconfined"));
        assert!(status == 1 && text.contains("Changed: class/bob.py "), "{text}");
        assert_eq!(text.matches("Changed: ").count(), 1, "{text}");
    }
}

/// All that a tournament shows at a terminal, on a system without confinement.
fn answer_at_terminal(folder: &Path, answer: &str) -> String {
    let terminal = native_pty_system().openpty(Default::default()).unwrap();
    let mut command = CommandBuilder::new(QIPAN);
    command.cwd(folder);
    command.args(TOURNAMENT.split(' '));
    command.env("QIPAN_NO_LANDLOCK", "1");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut keyboard = terminal.master.take_writer().unwrap();
    writeln!(keyboard, "{answer}").unwrap();
    let mut screen = String::new();
    terminal.master.try_clone_reader().unwrap().read_to_string(&mut screen).unwrap();
    child.wait().unwrap();
    screen
}

#[test]
fn without_confinement_a_terminal_is_asked_first() {
    let course = Course::new();
    course.add_script("ann", PLAY);
    for (answer, result) in [("", "no program was run"), ("Y", "2 of 2 games played")] {
        let screen = answer_at_terminal(course.folder.path(), answer);
        assert!(screen.contains("Run them anyway?") && screen.contains(result), "{screen}");
    }
}
