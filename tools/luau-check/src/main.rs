//! Luau's own type checker as a command. Cargo fetches and links it, and check.cpp is the program.
#![no_main]

use luau_analyzer_sys as _;
