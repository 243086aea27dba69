/** build.js embeds a module of native/ as the Base64 of its deflated bytes. */
declare module "*.wasm" {
  const packed: string;
  export default packed;
}
