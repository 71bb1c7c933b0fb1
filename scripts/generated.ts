// The files that are made from the source. They are committed, and a test fails when they are out of date.
import { toJsonSchema } from "@valibot/to-json-schema";
import { explainAllRules } from "../src/core/findings/explain";
import { savedModelSchema } from "../src/core/model/saved-model";

const FINDINGS_PREFACE = `# Findings

<!-- Made from the rules in src/core/findings by \`npm run generate\`. -->

An **error** means that there is no result. A **warning** means that the result may mislead. **Info** means that Theta
has dealt with it, and says so. Fixes change the model and not the data, and can be undone; the one that edits text is
an ordinary edit that Theta never saves.

One cause gives one finding, with up to five places. The rules about the shape of the residuals look at a sample of
2,000 rows; those about single rows look at every row. Both need a least-squares solution, so they are silent with
ridge. [Performance](performance.md#the-linter) has how often the rules fire, rightly and wrongly.
`;

export function generatedFiles(): Record<string, string> {
  const schema = { title: "Theta model", ...toJsonSchema(savedModelSchema()) };
  return {
    "docs/findings.md": `${FINDINGS_PREFACE}\n${explainAllRules()}`,
    "media/model.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
  };
}
