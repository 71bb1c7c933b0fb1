import type { FileContext, Rule } from "../rule";
import { ambiguousFormat } from "./ambiguous-format";
import { missingValues } from "./missing-values";
import { notANumber } from "./not-a-number";
import { raggedRow } from "./ragged-row";
import { sentinelValue } from "./sentinel-value";
import { similarCategories } from "./similar-categories";
import { skippedLines } from "./skipped-lines";
import { unclosedQuote } from "./unclosed-quote";
import { undecodableText } from "./undecodable-text";

export const fileRules: Rule<FileContext>[] = [
  undecodableText,
  unclosedQuote,
  raggedRow,
  skippedLines,
  ambiguousFormat,
  notANumber,
  missingValues,
  sentinelValue,
  similarCategories,
];
