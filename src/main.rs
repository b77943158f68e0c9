#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    precedent::cli::main()
}
