// Runs the request handler's WebAssembly. The first message is the module, and each later one a request.

/** @type {Promise<import("./protocol.js").Exports> | undefined} */
let handler;

/** @param {MessageEvent<ArrayBuffer | string>} event */
onmessage = async ({ data }) => {
  if (typeof data !== "string") {
    const exports = WebAssembly.instantiate(data).then(({ instance }) => instance.exports);
    handler = /** @type {typeof handler} */ (exports);
    return;
  }
  try {
    const { memory, reserve, handle, answer } = await /** @type {NonNullable<typeof handler>} */ (
      handler
    );
    const request = new TextEncoder().encode(data);
    const address = reserve(request.length);
    new Uint8Array(memory.buffer, address, request.length).set(request);
    const length = handle();
    const start = answer();
    postMessage(new TextDecoder().decode(new Uint8Array(memory.buffer, start, length)));
  } catch (error) {
    reportError(error);
  }
};
