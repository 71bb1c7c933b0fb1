import type { FileContext, Rule } from "../rule";

export const undecodableText: Rule<FileContext> = {
  code: "undecodable-text",
  explanation: {
    finds: "Bytes that are not text in the encoding that the file was opened with. They show as �.",
    matters:
      "Names are garbled, different categories may read alike, and saving the file would make the loss permanent.",
    remedy: "Reopen the file with its own encoding, often Windows 1252. In a terminal, pass `--encoding`.",
  },
  check({ table, columnsInUse }) {
    if (!table.undecodable) return [];
    const isGarbled = (text: string): boolean => text.includes("\ufffd");
    const touchesModel = columnsInUse.some((column) => {
      const { name, levels, format, unreadableCount } = table.columns[column];
      return isGarbled(name) || levels.some(isGarbled) || (format.kind === "number" && unreadableCount > 0);
    });
    return [
      {
        severity: touchesModel ? "warning" : "info",
        message:
          "Some characters could not be decoded, first on this line. The file is probably in another encoding, such as Windows 1252.",
        places: [{ line: table.undecodable.line }],
        fixes: [{ title: "Reopen with Encoding…", safe: true, command: "reopen-with-encoding" }],
      },
    ];
  },
};
