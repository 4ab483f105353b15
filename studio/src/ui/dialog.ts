import { track } from "./busy";
import { type Child, causeOf, fill, h, prose } from "./dom";
import { button } from "./icons";

/** Opens a modal dialog, and returns the function that closes it. */
export function openDialog(title: string, ...content: Child[]): () => void {
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: close, onpointerdown: (event) => event.target === dialog && close() },
    h("div.dialog-body", {}, content),
    h("header", {}, h("h2", {}, title), button("Close", close, { icon: "close", look: "bare" })),
  );
  document.body.append(dialog);
  dialog.showModal();
  return close;
}

interface Question {
  title: string;
  label: string;
  value: string;
  help?: string;
  verb: string;
  /** What it throws is shown beside the field, and the dialog stays. */
  accept: (value: string) => Promise<void> | void;
  after?: () => void;
}

/** Asks for one line of text. */
export function ask(question: Question): void {
  const input = h("input", {
    value: question.value,
    autofocus: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const refusal = h("p.refusal", { role: "alert" });
  const verb = h("button.primary", { type: "submit" }, question.verb);
  const submit = async () => {
    verb.disabled = true;
    try {
      await question.accept(input.value.trim());
      close();
      question.after?.();
    } catch (error) {
      fill(refusal, prose(causeOf(error)));
      verb.disabled = false;
      input.focus();
    }
  };
  const form = h(
    "form.question",
    {},
    h("label", {}, question.label, input),
    question.help && h("p.faint", {}, prose(question.help)),
    refusal,
    verb,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void track(submit());
  });
  const close = openDialog(question.title, form);
  input.select();
}
