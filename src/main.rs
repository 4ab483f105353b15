fn main() -> std::process::ExitCode {
    popwing::main()
}
