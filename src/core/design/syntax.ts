// Text to a syntax tree. What the tree means is the business of `formula.ts`.
import { InputError, type Span } from "../errors";
import { quote } from "../format";
import { LIMITS } from "../limits";
import type { Operator } from "./expression";

export type Syntax = { span: Span } & (
  | { kind: "name"; name: string }
  | { kind: "number"; value: number }
  | { kind: "dot" }
  | { kind: "call"; name: string; arguments: Syntax[] }
  | { kind: "binary"; operator: Exclude<Operator, "+" | "-"> | ":"; left: Syntax; right: Syntax }
  // A list, not a chain of pairs: a formula may add thousands of terms.
  | { kind: "sum"; parts: { negated: boolean; syntax: Syntax }[] }
);

export function parseSyntax(text: string): { target: Syntax; features: Syntax } {
  return new Parser(text).formula();
}

/** A column's name as a formula must spell it. */
export function writeName(name: string): string {
  if (/^[A-Za-z_\u00c0-\u1fff\u3040-\ud7ff][\w.\u00c0-\u1fff\u3040-\ud7ff]*$/.test(name)) return name;
  return `\`${name.replace(/[\\`]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}\``;
}

/** Words of the formula language and the user's names. `end` stands after the last of them. */
interface Token {
  kind: "symbol" | "number" | "name" | "quoted" | "end";
  text: string;
  span: Span;
}

const NAME_CHARACTER = "[^\\s~+\\-*/^:(),`−]";
const TOKEN = new RegExp(
  [
    "([~+\\-*/^:(),−])",
    `((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)(?!${NAME_CHARACTER})`,
    `(${NAME_CHARACTER}+)`,
    "`((?:[^`\\\\]|\\\\[^])*)(`?)",
  ].join("|"),
  "g",
);
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", "`": "`", "\\": "\\" };

function tokenise(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map((match): Token => {
    const [whole, symbol, number, name, quoted, closing] = match;
    const span = { start: match.index, end: match.index + whole.length };
    if (symbol) return { kind: "symbol", text: symbol === "−" ? "-" : symbol, span };
    if (number) return { kind: "number", text: number, span };
    if (name) return { kind: "name", text: name, span };
    if (!closing) throw new InputError("This backtick is never closed.", { ...span, end: span.start + 1 });
    return { kind: "quoted", text: quoted.replace(/\\([nr`\\])/g, (_, letter: string) => ESCAPES[letter]), span };
  });
  return [...tokens, { kind: "end", text: "", span: { start: text.length, end: text.length } }];
}

/** Recursive descent. From loosest to tightest: `+ -`, `* /`, `:`, a leading minus, `^`. */
class Parser {
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(text: string) {
    this.tokens = tokenise(text);
  }

  formula(): { target: Syntax; features: Syntax } {
    if (!this.tokens.some(({ kind, text }) => kind === "symbol" && text === "~")) {
      throw new InputError("A formula needs a ~ between the target and the features: y ~ a + b.", this.next.span);
    }
    const target = this.sum();
    this.expect("~");
    const features = this.sum();
    if (this.next.kind !== "end") this.fail("an operator such as +");
    return { target, features };
  }

  private sum(): Syntax {
    const { start } = this.next.span;
    const parts: { negated: boolean; syntax: Syntax }[] = [];
    let sign = this.take("+", "-");
    do parts.push({ negated: sign === "-", syntax: this.chain(["*", "/"], () => this.interaction()) });
    while ((sign = this.take("+", "-")));
    return parts.length === 1 && !parts[0].negated ? parts[0].syntax : { kind: "sum", parts, span: this.since(start) };
  }

  private interaction(): Syntax {
    return this.chain([":"], () => this.power());
  }

  private chain(operators: ("*" | "/" | ":")[], operand: () => Syntax): Syntax {
    const depth = this.depth;
    let left = operand();
    for (let operator; (operator = this.take(...operators));) {
      this.deepen();
      left = { kind: "binary", operator, left, right: operand(), span: this.since(left.span.start) };
    }
    this.depth = depth;
    return left;
  }

  private power(): Syntax {
    const { start } = this.next.span;
    if (this.take("-")) {
      const parts = [{ negated: true, syntax: this.nested(() => this.power()) }];
      return { kind: "sum", parts, span: this.since(start) };
    }
    const left = this.atom();
    if (!this.take("^")) return left;
    return { kind: "binary", operator: "^", left, right: this.nested(() => this.power()), span: this.since(start) };
  }

  private atom(): Syntax {
    const { kind, text, span } = this.next;
    if (this.take("(")) {
      const inner = this.nested(() => this.sum());
      this.expect(")");
      return inner;
    }
    if (kind === "symbol" || kind === "end") this.fail("a column's name");
    this.position++;
    if (kind === "number") return { kind, value: Number(text), span };
    if (kind === "name" && text === ".") return { kind: "dot", span };
    if (kind === "quoted" || !this.take("(")) return { kind: "name", name: text, span };
    const list: Syntax[] = [];
    do list.push(this.nested(() => this.sum()));
    while (this.take(","));
    this.expect(")");
    return { kind: "call", name: text, arguments: list, span: this.since(span.start) };
  }

  private nested(parse: () => Syntax): Syntax {
    this.deepen();
    const syntax = parse();
    this.depth--;
    return syntax;
  }

  private deepen(): void {
    if (++this.depth <= LIMITS.formulaDepth) return;
    throw new InputError(`The formula nests more than ${LIMITS.formulaDepth} deep, the limit.`, this.next.span);
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private since(start: number): Span {
    return { start, end: this.tokens[this.position - 1].span.end };
  }

  private take<Text extends string>(...symbols: Text[]): Text | undefined {
    const symbol = this.next.kind === "symbol" ? symbols.find((text) => text === this.next.text) : undefined;
    if (symbol) this.position++;
    return symbol;
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) this.fail(quote(symbol));
  }

  private fail(expected: string): never {
    const { kind, text, span } = this.next;
    if (kind === "end") throw new InputError(`The formula ends where ${expected} should follow.`, span);
    const hint = kind === "symbol" ? "" : " A name with spaces or symbols goes in backticks.";
    throw new InputError(`The formula has ${quote(text)} where ${expected} should be.${hint}`, span);
  }
}
