// Names come from the user's files, and each of the editor's surfaces would read some markup in them.

/** For hovers: every punctuation mark stands for itself, and an address does not become a link. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** A sentence of the engine's, whose names in backticks become code. */
export function sentenceToMarkdown(sentence: string): string {
  const parts = sentence.split(/(`[^`\p{Cc}]+`)/u);
  return parts.map((part, index) => (index % 2 === 1 ? part : escapeMarkdown(part))).join("");
}

/** For notifications, which turn `[label](command:…)` into a link and have no escape: a zero-width space breaks it. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** For quick picks and the status bar, which turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
