//! Compiles check.cpp against the headers of the Luau that luau-analyzer-sys carries.

use std::{env, path::PathBuf, process::Command};

/// The crate does not tell its dependents where it is, but Cargo lists the manifest of each.
fn find_luau() -> PathBuf {
    let metadata = Command::new(env::var("CARGO").unwrap())
        .args(["metadata", "--locked", "--format-version=1", "--filter-platform"])
        .arg(env::var("TARGET").unwrap())
        .output()
        .expect("cargo metadata did not start");
    String::from_utf8_lossy(&metadata.stdout)
        .split('"')
        .find(|text| text.contains("luau-analyzer-sys-") && text.ends_with("Cargo.toml"))
        .map(|manifest| PathBuf::from(manifest).with_file_name("luau"))
        .unwrap_or_else(|| panic!("luau-analyzer-sys was not found: {}", String::from_utf8_lossy(&metadata.stderr)))
}

fn main() {
    let luau = find_luau();
    println!("cargo:rerun-if-changed=src/check.cpp");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .warnings(false)
        .includes(["Analysis", "Ast", "Common", "Config", "VM"].map(|part| luau.join(part).join("include")))
        .file("src/check.cpp")
        .compile("check");
}
