// Starts `popwing lsp`, which does all the work.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const OTHER_FILES = ["**/*.art", "**/*.toml", "**/*.txt"];

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("popwing").get<string>("path", "popwing");
  const changes = workspace.createFileSystemWatcher("**/*.{rhai,art,toml}");
  const client = new LanguageClient(
    "popwing",
    "Popwing",
    { command, args: ["lsp"] },
    {
      // The server leaves alone any text or TOML file that is not a level.
      documentSelector: [
        { scheme: "file", language: "rhai" },
        { scheme: "untitled", language: "rhai" },
        ...OTHER_FILES.map((pattern) => ({ scheme: "file", pattern })),
      ],
      synchronize: { fileEvents: changes },
    },
  );
  context.subscriptions.push(changes, client);
  try {
    await client.start();
  } catch {
    await window.showErrorMessage(
      `Cannot run "${command}". Install Popwing, or give its place in the setting popwing.path.`,
    );
  }
}
