// Runs before Streamlit's own script, which calls these two on load and shows a blank page without them.
Object.getPrototypeOf(Object.getPrototypeOf([].keys())).toArray ??= function () {
  return [...this];
};
Promise.withResolvers ??= () => {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};
// Its "Connection error" dialog is in English and blocks typing. connection.js says it instead.
window.__streamlit ??= { HOST_CONFIG: { blockErrorDialogs: true } };
