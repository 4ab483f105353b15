//! Zips and pages.

use super::{DRILL, files};
use crate::content::archive::ZIP_ENTRIES;
use crate::content::files::{PACKED_BYTES, PATH_BYTES};
use crate::content::page::{self, Project};
use crate::content::{Pack, zip_of};

const BARE: &str = "<!doctype html><!-- <script id=popwing-project>1</script> -->\
    <script>find('<script id=\"popwing-project\">')</script>\
    <script type=\"application/json\" id=\"popwing-project\">null</script><p>Studio";

fn project() -> Project {
    let mut files = files(&[("drill.rhai", DRILL), ("notes/é.md", "</script><!-- 豚\r\n")]);
    files.insert("old.rhai".into(), vec![0xff, 0xfe, b'a', 0]);
    Project {
        name: "Mine".into(),
        files,
        game: Some("birds".into()),
        task: Some("<b>".into()),
        ..Project::default()
    }
}

fn refusal(name: &str, bytes: Vec<u8>) -> String {
    Pack::from_bytes(name, bytes).unwrap_err().message.clone()
}

#[test]
fn a_project_comes_back_whole_from_a_page_and_from_a_zip() {
    let page = page::embed(BARE, &project()).unwrap();
    assert_eq!(page.matches('<').count(), BARE.matches('<').count());
    let resaved = page.replace(
        "<script type=\"application/json\" id=\"popwing-project\">",
        "<SCRIPT ID='popwing-project'\r\ntype=application/json>\r\n",
    );
    let wide: Vec<u8> = format!("\u{feff}{page}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [page.as_bytes(), resaved.as_bytes(), &wide] {
        assert_eq!(page::read("mine.html", bytes).unwrap(), project());
    }
    for (name, bytes) in [("a.HTM", page.into_bytes()), ("a.zip", zip_of("mine", &project().files))] {
        let pack = Pack::from_bytes(name, bytes).unwrap();
        assert_eq!((&*pack.name, pack.contents().unwrap()), ("mine", project().files));
    }
}

#[test]
fn a_bad_page_is_refused_with_its_cause() {
    let holding = |json: &str| BARE.replace("null", json);
    let listing = |files: &str| holding(&format!(r#"{{"version":1,"name":"a","files":[{files}]}}"#));
    let whole = listing("");
    let cases = [
        ("<p>Hello".to_string(), "a web page with no Popwing project"),
        (BARE.to_string(), "the studio with no Popwing project"),
        (whole[..whole.len() - 25].to_string(), "cut short"),
        (whole.repeat(2), "holds two"),
        (holding(r#"{"version":2,"files":3}"#), "is in format 2"),
        (holding(r#"{"version":1,"name":"a"}"#), "missing field `files`"),
        (holding(&"[".repeat(9999)), "is damaged"),
        (listing(r#"{"path":"../a.rhai","text":""}"#), "leaves the pack"),
        (listing(r#"{"path":"C:\\a.rhai","text":""}"#), "leaves the pack"),
        (listing(r#"{"path":"a","text":""},{"path":"A","text":""}"#), "two files called `A`"),
        (listing(r#"{"path":"a","base64":"?"}"#), "`a` is not base64"),
        (listing(r#"{"path":"a"}"#), "needs one of"),
    ];
    for (page, cause) in cases {
        let message = refusal("a.html", page.into_bytes());
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal("a.html", vec![0; PACKED_BYTES + 1]).contains("size limit of 80 MB"));
}

#[test]
fn a_zip_with_one_name_twice_is_refused() {
    let mut zip = zip_of("mine", &files(&[("one.rhai", "1"), ("two.rhai", "2")]));
    while let Some(at) = zip.windows(8).position(|name| name == b"two.rhai") {
        zip[at..at + 3].copy_from_slice(b"one");
    }
    assert_eq!(refusal("a.zip", zip), "`a.zip` has two files called `mine/one.rhai`");
}

#[test]
fn a_zip_is_refused_one_past_its_longest_path_and_its_most_entries() {
    let deep =
        |length: usize| zip_of("a", &files(&[(&["b/".repeat(400), "c".repeat(length - 802)].concat(), "")]));
    assert!(Pack::from_bytes("a.zip", deep(PATH_BYTES)).is_ok());
    assert!(refusal("a.zip", deep(PATH_BYTES + 1)).contains("past the limit of 1,000 bytes"));
    let entries = |count: usize| [&b"PK\x01\x02"[..], &[0; 43]].concat().repeat(count);
    assert!(!refusal("a.zip", entries(ZIP_ENTRIES)).contains("limit"));
    assert!(refusal("a.zip", entries(ZIP_ENTRIES + 1)).contains("limit of 100,000 entries"));
}
