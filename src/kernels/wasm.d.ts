/** The build compiles `assembly/NAME.ts` to `build/NAME.wasm`, and bundles it as bytes. */
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
