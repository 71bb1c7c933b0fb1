import type { Plugin } from "esbuild";

/** Has a bundle load `vscode` once. Otherwise each file copies the whole API, which is most of the time to activate. */
export const shareVscode: Plugin = {
  name: "share-vscode",
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "shared" ? { path, external: true } : { path, namespace: "shared" },
    );
    build.onLoad({ filter: /^vscode$/, namespace: "shared" }, () => ({ contents: 'export * from "vscode";' }));
  },
};
