use crate::support::Desk;
use crate::{bird, energies};

const MB: usize = 1024 * 1024;

#[track_caller]
fn assert_refused(desk: &Desk, wanted: &str) {
    desk.run(&["install", "p.zip"]).fails(2, &[wanted]);
    assert!(!desk.home().exists(), "something was written");
}

#[test]
fn zips_from_finder_and_explorer_play() {
    let script = "import \"lib/Größe\" as size; fn launch(target) { target.energy -= size::BIG; }".as_bytes();
    let finder: &[(&str, &[u8])] = &[
        ("Mes oiseaux/", b""),
        ("Mes oiseaux/He\u{301}ron.rhai", script),
        ("Mes oiseaux/lib/gro\u{308}ße.rhai", b"const BIG = 2;"),
        ("Mes oiseaux/levels/e\u{301}tang.txt", b"king"),
        ("Mes oiseaux/.DS_Store", b"\0"),
        ("Mes oiseaux/._He\u{301}ron.rhai", b"\0\x05\x16"),
        ("__MACOSX/Mes oiseaux/._He\u{301}ron.rhai", b"\0\x05\x16"),
    ];
    let explorer: &[(&str, &[u8])] = &[
        ("handin\\Mes oiseaux\\Lib\\", b""),
        ("handin\\Mes oiseaux\\HÉRON.rhai.txt", script),
        ("handin\\Mes oiseaux\\Lib\\Größe.RHAI", b"\xef\xbb\xbfconst BIG = 2;\r\n"),
        ("handin\\Mes oiseaux\\Levels\\Étang.txt", b"King\r\n"),
        ("handin\\desktop.ini", b""),
    ];
    for entries in [finder, explorer] {
        let desk = Desk::new();
        desk.zip("p.ZIP", entries);
        assert_eq!(energies(&desk.launch("héron 1", &["--with", "p.ZIP"]).ok()), [5, 3, 5]);
        desk.run(&["install", "p.ZIP"]).ok().says(&["Installed mes_oiseaux"]);
        assert_eq!(energies(&desk.run(&["run", "birds/étang", "--json", "--do", "héron 0"]).ok()), [3]);
    }
}

/// Replaces bytes wherever they stand in `p.zip`.
fn patch(desk: &Desk, old: &[u8], new: &[u8]) {
    let mut bytes = std::fs::read(desk.path("p.zip")).unwrap();
    let places: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(old)).collect();
    assert!(!places.is_empty());
    places.iter().for_each(|&at| bytes[at..at + old.len()].copy_from_slice(new));
    desk.write("p.zip", bytes);
}

#[test]
fn names_that_are_not_marked_as_utf8_are_read() {
    for (stand_in, name) in [("hXXron", "héron".as_bytes()), ("hXron", b"h\x82ron")] {
        let desk = Desk::new();
        desk.zip("p.zip", &[(&format!("{stand_in}.rhai"), bird("héron", 2).as_bytes())]);
        patch(&desk, stand_in.as_bytes(), name);
        desk.run(&["test", "p.zip"]).ok();
    }
}

#[test]
fn a_path_that_leaves_the_pack_is_refused() {
    for path in [
        "../b.rhai",
        "p/../../b.rhai",
        "..\\b.rhai",
        "/b.rhai",
        "\\b.rhai",
        "C:\\b.rhai",
        "c:b.rhai",
        ".git/../../b",
    ] {
        let desk = Desk::new();
        desk.zip("p.zip", &[("a.rhai", bird("a", 1).as_bytes()), (path, b"")]);
        assert_refused(&desk, "leaves the pack");
        desk.launch("a 0", &["--with", "p.zip"]).fails(2, &["leaves the pack"]);
    }
}

#[test]
fn links_are_refused() {
    let desk = Desk::with(&[("p/a.rhai", &bird("a", 1)), ("other.rhai", "")]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("p.zip")).unwrap());
    zip.add_symlink("b.rhai", "../other.rhai", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    assert_refused(&desk, "has a link, `b.rhai`");
    #[cfg(unix)]
    for command in ["install", "pack"] {
        let _ = std::os::unix::fs::symlink("../other.rhai", desk.path("p/b.rhai"));
        desk.run(&[command, "p"]).fails(2, &["has a link, `b.rhai`"]);
    }
}

#[test]
fn the_size_limit_is_64_mb_unpacked() {
    let (desk, script) = (Desk::new(), bird("a", 1));
    let filler = vec![0; 64 * MB + 1 - script.len()];
    desk.zip("p.zip", &[("a.rhai", script.as_bytes()), ("filler", &filler)]);
    assert_refused(&desk, "size limit of 64 MB");
    desk.zip("p.zip", &[("a.rhai", script.as_bytes()), ("filler", &filler[1..])]);
    desk.run(&["install", "p.zip"]).ok();
}

#[test]
fn a_zip_file_may_have_80_mb() {
    use std::io::{Seek, SeekFrom, Write};
    let desk = Desk::new();
    desk.zip("p.zip", &[("a.rhai", bird("a", 1).as_bytes())]);
    let zip = std::fs::read(desk.path("p.zip")).unwrap();
    let pad_to = |size: usize| {
        let mut file = std::fs::File::create(desk.path("p.zip")).unwrap();
        file.seek(SeekFrom::Start((size - zip.len()) as u64)).unwrap();
        file.write_all(&zip).unwrap();
    };
    pad_to(80 * MB + 1);
    assert_refused(&desk, "file size limit of 80 MB");
    pad_to(80 * MB);
    desk.launch("a 0", &["--with", "p.zip"]).ok();
}

#[test]
fn the_file_limit_is_5000() {
    let (desk, script) = (Desk::new(), bird("a", 1));
    let names: Vec<String> = (0..5000).map(|number| format!("notes/{number}")).collect();
    let mut entries: Vec<(&str, &[u8])> = vec![("a.rhai", script.as_bytes())];
    entries.extend(names.iter().map(|name| (name.as_str(), &b""[..])));
    desk.zip("p.zip", &entries);
    assert_refused(&desk, "limit of 5,000 files");
    desk.zip("p.zip", &entries[..5000]);
    desk.launch("a 0", &["--with", "p.zip"]).ok();
}

#[test]
fn a_zip_that_is_damaged_empty_or_ambiguous_is_refused() {
    let (desk, script) = (Desk::new(), bird("a", 1));
    desk.write("p.zip", "<!DOCTYPE html>");
    assert_refused(&desk, "not a zip file");
    desk.zip("p.zip", &[("a.rhai", script.as_bytes()), ("filler", &[7; 0x1234])]);
    patch(&desk, &0x1234u32.to_le_bytes(), &16u32.to_le_bytes());
    assert_refused(&desk, "not a zip file");
    desk.zip("p.zip", &[("essay.md", b"")]);
    assert_refused(&desk, "has no scripts and no levels");
    desk.zip("p.zip", &[("a.rhai", script.as_bytes()), ("A.rhai", script.as_bytes())]);
    assert_refused(&desk, "two files called");
    desk.zip("p.zip", &[("a.rhai", b"const SIZE = 1;")]);
    assert_refused(&desk, "tells which game");
}
