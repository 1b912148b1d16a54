// Requests to the service. A failure is an Error whose message is the service's own cause.

/** A path with a query string. Empty values are left out, and a list repeats its name. */
export function url(path, parameters = {}) {
  const pairs = Object.entries(parameters)
    .flatMap(([name, value]) => [value].flat().map((each) => [name, each]))
    .filter(([, value]) => value !== "" && value !== false && value != null);
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** `body` is a form, or a value to send as JSON. */
export async function request(method, path, body, signal) {
  const isJson = body !== undefined && !(body instanceof FormData);
  // From the origin, since fetch refuses a page address that holds a user name.
  const response = await fetch(location.origin + path, {
    method,
    signal,
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The service does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(failure.detail);
}

export async function send(method, path, body, signal) {
  return (await request(method, `/api${path}`, body, signal)).json();
}

export function get(path, parameters) {
  return send("GET", url(path, parameters));
}

/** Saves a response as a file, by default under the name that the service gives. */
export async function save(response, name) {
  const anchor = document.createElement("a");
  anchor.download = name ?? response.headers.get("Content-Disposition").match(/"(.+)"/)[1];
  anchor.href = URL.createObjectURL(await response.blob());
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
