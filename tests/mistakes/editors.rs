//! `popwing lsp`, over its real standard input and output.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::Message;
use serde_json::{Value, json};

use crate::support::Desk;

struct Client {
    desk: Desk,
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start(files: &[(&str, &str)]) -> Self {
        let desk = Desk::with(files);
        let mut child = desk.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { desk, output: BufReader::new(child.stdout.take().unwrap()), child };
        let answer = client.ask("initialize", json!({ "capabilities": {} }));
        assert_eq!(answer["result"]["capabilities"]["positionEncoding"], "utf-16");
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, name: &str) -> String {
        let path = self.desk.path(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9"))
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        write!(self.child.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut next = || json!(Message::read(&mut self.output).unwrap().expect("the server ended"));
        std::iter::repeat_with(&mut next).find(is_wanted).unwrap()
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        self.until(|message| message["id"] == 1)
    }

    fn ask_at(&mut self, method: &str, name: &str, line: u32, character: u32) -> Value {
        let at = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": self.uri(name) }, "position": at, "range": { "start": at, "end": at } });
        self.ask(&format!("textDocument/{method}"), params)["result"].take()
    }

    fn marks(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        self.until(|message| message["params"]["uri"] == *uri)["params"]["diagnostics"].take()
    }

    fn open(&mut self, name: &str, text: &str) -> Value {
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "version": 1, "text": text } }),
        );
        self.marks(name)
    }

    fn change(&mut self, name: &str, change: Value) {
        let document = json!({ "uri": self.uri(name), "version": 2 });
        self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    fn finish(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.child.wait().unwrap().success());
    }
}

const DRILL: &str = "mes élèves/drill.rhai";

#[test]
fn unsaved_text_is_marked_in_utf16_and_its_fix_applies() {
    let mut client = Client::start(&[(DRILL, "saved text that is not Rhai")]);
    let marks =
        client.open(DRILL, "fn launch(t) {\r\n  print(\"🐷é\"); t.enrgy -= 1;\r\n  t.x =+ 1;\r\n}\r\n");
    let range = json!({ "start": { "line": 1, "character": 18 }, "end": { "line": 1, "character": 23 } });
    assert_eq!((&marks[0]["range"], &marks[0]["severity"]), (&range, &json!(1)));
    assert_eq!((&marks[1]["code"], &marks[1]["severity"]), (&json!("backwards"), &json!(2)));
    for (line, action, left) in [(1, 0, 1), (2, 1, 0)] {
        let edit = client.ask_at("codeAction", DRILL, line, 0)[action]["edit"]["changes"][client.uri(DRILL)]
            [0]
        .take();
        client.change(DRILL, json!({ "range": edit["range"], "text": edit["newText"] }));
        assert_eq!(client.marks(DRILL).as_array().unwrap().len(), left);
    }
    client.finish();
}

#[test]
fn it_completes_explains_and_finds_in_text_that_does_not_parse() {
    let mut client = Client::start(&[("mes élèves/notes.md", "")]);
    client.open(DRILL, "fn launch(t) {\n  pig_at(1, t.\n");
    assert!(
        client
            .ask_at("completion", DRILL, 1, 14)
            .as_array()
            .unwrap()
            .iter()
            .any(|item| item["label"] == "energy")
    );
    assert!(
        client.ask_at("hover", DRILL, 1, 4)["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("The pig in a slot")
    );
    let help = client.ask_at("signatureHelp", DRILL, 1, 12);
    assert_eq!(
        (&help["activeParameter"], &help["signatures"][1]["parameters"][1]["label"]),
        (&json!(1), &json!([10, 11]))
    );
    let found = client.ask_at("definition", DRILL, 1, 4);
    assert!(found["uri"].as_str().unwrap().ends_with("/built-in/birds/game.rhai"), "{found}");
    let game = std::fs::read_to_string(client.desk.home().join("built-in/birds/game.rhai")).unwrap();
    assert!(
        game.lines()
            .nth(found["range"]["start"]["line"].as_u64().unwrap() as usize)
            .unwrap()
            .starts_with("fn pig_at")
    );
    assert_eq!(client.ask_at("definition", DRILL, 1, 12)["uri"], client.uri(DRILL));
    client.finish();
}

#[test]
fn a_level_sees_an_unsaved_script_beside_it() {
    let mut client = Client::start(&[("p/pack.toml", "name = 'p'\ngame = 'birds'"), ("p/levels/a.toml", "")]);
    let marks = client.open("p/levels/a.toml", "game = 'birds'\nrows = ['king boar']");
    assert_eq!(marks[0]["range"]["start"], json!({ "line": 1, "character": 14 }));
    assert_eq!(client.open("p/boar.rhai", "const ROLE = \"pig\";"), json!([]));
    assert_eq!(client.marks("p/levels/a.toml"), json!([]));
    assert_eq!(client.ask_at("definition", "p/levels/a.toml", 1, 15)["uri"], client.uri("p/boar.rhai"));
    client.finish();
}

#[test]
fn odd_requests_get_an_answer_and_odd_input_an_error() {
    let mut client = Client::start(&[]);
    assert_eq!(client.ask("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(client.ask_at("hover", "closed.rhai", 0, 0), Value::Null);
    client.open("a.rhai", "fn on_start() { }\nwhile true { }");
    assert_eq!(client.ask_at("hover", "a.rhai", u32::MAX, u32::MAX), Value::Null);
    client.tell("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("a.rhai") } }));
    assert_eq!(client.marks("a.rhai"), json!([]));
    client.finish();
    Desk::new().pipe(&["lsp"], "hello\n").fails(2, &["cannot be read"]);
}
