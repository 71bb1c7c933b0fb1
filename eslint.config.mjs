import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const layers = (...names) => ({ regex: `^(\\.\\./)+(${names.join("|")})/`, message: "Imports point down." });
const vscode = { regex: "^vscode$", message: "Only the extension imports vscode." };
const node = { regex: "^node:", message: "This layer runs without Node." };
const drawing = { regex: "^(chart\\.js|preact)", message: "Only the panel draws." };
const coreLogic = {
  regex: "^(\\.\\./)+core/(?!format$|report/(protocol|outcome)$)",
  allowTypeImports: true,
  message: "The panel takes only types, the protocol, and helpers that read and format a report.",
};
const floatingProperty = {
  selector: "ExpressionStatement > CallExpression:matches([callee.object.name=fc], [callee.name=check])",
  message: "Await the property, or its test passes before it has run.",
};

const forbid = (layer, ...patterns) => ({
  files: [`src/${layer}/**`],
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  { ignores: ["dist", "build", ".cache", ".vscode-test"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error" },
  },
  {
    files: ["{src,scripts}/**/*.{ts,tsx}"],
    ignores: ["src/kernels/assembly/**"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    // Tests are linted without types, and so without `no-floating-promises`.
    files: ["test/**"],
    rules: { "no-restricted-syntax": ["error", floatingProperty] },
  },
  forbid("kernels", layers("core", "engine", "extension", "cli", "panel"), vscode, node, drawing),
  forbid("core", layers("engine", "extension", "cli", "panel"), vscode, node, drawing),
  forbid("engine", layers("extension", "cli", "panel"), vscode, drawing),
  forbid("cli", layers("extension", "panel"), vscode, drawing),
  forbid("extension", layers("cli", "panel"), drawing),
  forbid("panel", layers("kernels", "engine", "extension", "cli"), coreLogic, vscode, node),
  {
    files: ["src/{core,kernels}/**"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "document", "window"] },
  },
);
