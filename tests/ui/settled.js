// Follows what a Streamlit page still has to do, so that a test waits for that and no longer.
// Streamlit's own sign of a run comes too late: only once the server has begun it.
window.settled ??= (() => {
  const QUIET = 50; // milliseconds with nothing to do and no change
  const RESTLESS = 500; // a page that polls or animates is never quiet, and gets this long
  const UNANSWERED = 5000; // the server drops a request for a fragment that has gone
  const LONGEST_DEBOUNCE = 300;
  // Numbers from Streamlit's BackMsg.proto and ForwardMsg.proto.
  const [RERUN, STARTED, FINISHED, CUT_SHORT] = [11, 4, 6, 2];

  const { setTimeout: later, clearTimeout: cancel } = window;
  const [timers, loading, sockets] = [new Set(), new Set(), new WeakSet()];
  let [askedAt, isRunning, stirredAt] = [-Infinity, false, performance.now()];
  const stir = () => (stirredAt = performance.now());

  /** The number of a message's first field after its hash and metadata, and that field's byte. */
  function kindOf(message) {
    const bytes = new Uint8Array(message);
    let at = 0;
    while (bytes[at] >> 3 <= 2 && bytes[at + 1] < 128) at += 2 + bytes[at + 1];
    return [bytes[at] >> 3, bytes[at + 1]];
  }

  function hear({ data }) {
    const [kind, status] = kindOf(data);
    if (kind === STARTED) [askedAt, isRunning] = [-Infinity, true];
    if (kind === FINISHED && status !== CUT_SHORT) isRunning = false;
    stir();
  }

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    if (!sockets.has(this)) {
      sockets.add(this);
      this.addEventListener("message", hear);
      this.addEventListener("close", () => ([askedAt, isRunning] = [-Infinity, false]));
    }
    if (kindOf(message)[0] === RERUN) askedAt = performance.now();
    stir();
    send.call(this, message);
  };

  window.setTimeout = (act, delay = 0, ...rest) => {
    const timer = later(() => (timers.delete(timer) && stir(), act(...rest)), delay);
    if (delay <= LONGEST_DEBOUNCE) timers.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (timers.delete(timer), cancel(timer));

  function load(address) {
    loading.add(address);
    const done = () => (loading.delete(address), stir());
    import(address).then(done, done);
  }

  // A component's script is imported from a blob, and a widget's is announced by a link.
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    if (blob.type === "text/javascript") load(address);
    return address;
  };
  new MutationObserver((changes) => {
    stir();
    if (document.readyState === "loading") return;
    for (const { target, addedNodes } of changes) {
      if (target !== document.head) continue;
      for (const { rel, href } of addedNodes) if (rel === "modulepreload") load(href);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  const isBusy = () =>
    isRunning ||
    performance.now() - askedAt < UNANSWERED ||
    loading.size > 0 ||
    !document.querySelector("[data-test-script-state=notRunning]") ||
    document.querySelector("[data-testid=stSkeleton]");

  const isMoving = () =>
    document
      .getAnimations()
      .some((a) => a.playState === "running" && a.effect.getComputedTiming().endTime < RESTLESS);

  // Counted in turns, because on a busy machine time can pass while the page gets no turn.
  const TURN = 10;
  return async () => {
    for (let [idle, quiet] = [0, 0]; quiet < QUIET && idle < RESTLESS; ) {
      const before = stirredAt;
      await new Promise((wake) => later(wake, TURN));
      if (quiet === TURN) await new Promise(requestAnimationFrame);
      idle = isBusy() ? 0 : idle + TURN;
      quiet = !idle || timers.size || stirredAt !== before || isMoving() ? 0 : quiet + TURN;
    }
    return true;
  };
})();
