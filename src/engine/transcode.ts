import { TextDecoder } from "node:util";
import { InputError } from "../core/errors";
import { formatNumber, quote } from "../core/format";
import { sizeOf, type Source, type SourceReader } from "../core/runner";

/** The longest text that the runtime can hold at once, with a margin. */
const MOST_TRANSCODED_BYTES = 500 * 2 ** 20;

/** A source as UTF-8. As in a browser, a byte order mark outranks the encoding that was asked for. */
export function transcode(reader: SourceReader, source: Source, encoding: string = "utf-8"): Source {
  const mark = Buffer.alloc(3);
  reader.read(source, 0, mark);
  const decoder = decoderFor(MARKS.find(({ bytes }) => mark.toString("hex").startsWith(bytes))?.encoding ?? encoding);
  if (decoder.encoding === "utf-8") return source;
  if (sizeOf(source) > MOST_TRANSCODED_BYTES) {
    throw new InputError(`A file over ${formatNumber(MOST_TRANSCODED_BYTES / 2 ** 20)} MB must be saved as UTF-8.`);
  }
  const raw = new Uint8Array(sizeOf(source));
  reader.read(source, 0, raw);
  // Streaming keeps some versions of Node from reading Windows-1252 as Latin-1.
  const text = decoder.decode(raw, { stream: true }) + decoder.decode();
  const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
  Buffer.from(bytes.buffer).write(text);
  return { bytes };
}

const MARKS = [
  { bytes: "efbbbf", encoding: "utf-8" },
  { bytes: "fffe", encoding: "utf-16le" },
  { bytes: "feff", encoding: "utf-16be" },
];

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new InputError(
      `${quote(encoding)} is not a known encoding. Try utf-8, windows-1252, utf-16le, gbk or shift_jis.`,
    );
  }
}
