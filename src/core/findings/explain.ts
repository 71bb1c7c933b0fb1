import { FINDING_CODES, type FindingCode } from "./finding";
import { RULES } from "./rules";

const ALL_RULES = Object.values(RULES).flat();

/** A rule's section of the findings page, in Markdown. */
function explainRule(code: FindingCode): string {
  const rule = ALL_RULES.find((candidate) => candidate.code === code);
  if (!rule) throw new Error(`No rule has the code ${code}.`);
  const { finds, matters, remedy } = rule.explanation;
  return `## ${code}\n\n**What it finds.** ${finds}\n\n**Why it matters.** ${matters}\n\n**What to do.** ${remedy}\n`;
}

export function explainAllRules(): string {
  return FINDING_CODES.map(explainRule).join("\n");
}
