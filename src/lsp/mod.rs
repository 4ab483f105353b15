//! `popwing lsp`: the language server. It only translates between the protocol and `study::editor`.

mod answers;
mod files;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use self::files::OpenFiles;
use crate::base::{Outcome, Problem};

struct Server {
    connection: Connection,
    files: OpenFiles,
    /// The files whose marks may be out of date, by the turn in which they are sent.
    stale: Vec<String>,
    /// What each file was last sent, so that a change in another sends nothing needless.
    sent: BTreeMap<String, Json>,
    is_shut_down: bool,
}

fn capabilities() -> Json {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\"", ":"] },
        "hoverProvider": true,
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "definitionProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    })
}

pub fn serve() -> Outcome {
    let broken = |error: &dyn std::fmt::Display| {
        Problem::input(format!("the editor's messages cannot be read: {error}"))
            .fix("an editor starts `popwing lsp` itself: see docs/editors.md")
    };
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start().map_err(|error| broken(&error))?;
    let about = json!({ "name": "popwing", "version": env!("CARGO_PKG_VERSION") });
    let mut server = Server {
        connection,
        files: OpenFiles::default(),
        stale: Vec::new(),
        sent: BTreeMap::new(),
        is_shut_down: false,
    };
    server.send(Response::new_ok(id, json!({ "capabilities": capabilities(), "serverInfo": about })).into());
    server.run();
    let is_shut_down = server.is_shut_down;
    drop(server);
    threads.join().map_err(|error| broken(&error))?;
    if is_shut_down { Ok(()) } else { Err(Problem::script("the editor left without a `shutdown`")) }
}

impl Server {
    /// If the editor has gone, the next message to be read says so.
    fn send(&self, message: Message) {
        let _ = self.connection.sender.send(message);
    }

    fn run(&mut self) {
        loop {
            // Marks wait until the typing pauses.
            while self.connection.receiver.is_empty() && !self.is_shut_down {
                let Some(uri) = self.stale.pop() else { break };
                let _ = catch_unwind(AssertUnwindSafe(|| self.publish(uri)));
            }
            match self.connection.receiver.recv() {
                Ok(Message::Request(request)) => self.answer(request),
                Ok(Message::Notification(notice)) if notice.method != "exit" => self.take_note(&notice),
                Ok(Message::Response(_)) => {}
                _ => return,
            }
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let refusal = |code: ErrorCode, reason: &str| {
            Response::new_err(id.clone(), code as i32, format!("`{method}` {reason}"))
        };
        let response =
            match catch_unwind(AssertUnwindSafe(|| answers::answer(&mut self.files, &method, &params))) {
                _ if self.is_shut_down => refusal(ErrorCode::InvalidRequest, "came after `shutdown`"),
                Ok(Some(result)) => Response::new_ok(id.clone(), result),
                Ok(None) => refusal(ErrorCode::MethodNotFound, "is not offered"),
                Err(_) => refusal(ErrorCode::InternalError, "failed"),
            };
        self.is_shut_down |= method == "shutdown";
        self.send(response.into());
    }

    fn take_note(&mut self, Notification { method, params }: &Notification) {
        let document = &params["textDocument"];
        let uri = document["uri"].as_str().unwrap_or("");
        match method.as_str() {
            "textDocument/didOpen" => self.files.open(uri, document),
            "textDocument/didChange" => self.files.change(uri, document, &params["contentChanges"]),
            "textDocument/didClose" => self.files.close(uri),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.files.forget(),
            _ => return,
        }
        self.sent.remove(uri);
        self.stale = self.files.uris().filter(|other| other != uri).chain([uri.to_string()]).collect();
        self.stale.retain(|uri| !uri.is_empty());
    }

    fn publish(&mut self, uri: String) {
        let params = answers::diagnostics(&mut self.files, &uri);
        if self.sent.insert(uri, params.clone()).as_ref() != Some(&params) {
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params).into());
        }
    }
}
