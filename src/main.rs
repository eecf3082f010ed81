//! The `qipan` program. All of it lives in the library, where tests can reach it.

fn main() -> std::process::ExitCode {
    qipan::main()
}
