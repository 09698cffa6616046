/**
 * The room that this browser steers. Its key is in local storage, because a link on a slide opens
 * a new tab. Every change is announced on the document as "roomchange", and its root element has
 * the room's code as `data-room`.
 */

/** @import { Status } from "./server.js" */

import { call, Failure, inOrder, pause } from "./server.js";

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {string} key
 * @property {string} address  At which phones join.
 * @property {string} picture  That address as a QR code.
 * @property {string} [totals]  As of the last reveal, so that they outlast a restart of the server.
 * @property {number} [endedAt]
 *
 * @typedef {(path: string, body?: object) => Promise<any>} Send
 */

const STORED = "dtlearn.room";
const CHECK_EVERY = 0.5;
const inTurn = inOrder();

export const lecturer = {
  /** @type {Room | null} */
  room: null,
  /** @type {Status} */
  status: { phones: 0, vote: null },
  isUnreachable: false,

  get hasRoom() {
    return Boolean(this.room && !this.room.endedAt);
  },
};

function announce() {
  const { dataset } = document.documentElement;
  if (lecturer.hasRoom) dataset.room = lecturer.room?.code;
  else delete dataset.room;
  document.dispatchEvent(new Event("roomchange"));
}

function recall() {
  lecturer.room = JSON.parse(localStorage.getItem(STORED) ?? "null");
  announce();
}

/** @param {Room | null} room */
function keep(room) {
  if (room) localStorage.setItem(STORED, JSON.stringify(room));
  else localStorage.removeItem(STORED);
  recall();
}

/**
 * Run a task in its turn, and then look at the room.
 * @param {(send: Send, room: Room) => Promise<void>} task
 * @returns {Promise<string>} Why it failed, or nothing.
 */
export async function steer(task = async () => {}) {
  let why = "";
  await inTurn(async () => {
    const { room } = lecturer;
    if (!room || room.endedAt) return;
    /** @type {Send} */
    const send = (path, body) => call(`/${room.code}/${path}`, { body, key: room.key });
    try {
      await task(send, room);
      if (lecturer.hasRoom) lecturer.status = await send("status");
      lecturer.isUnreachable = false;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      why = failure.message;
      lecturer.isUnreachable = failure.kind === "unreachable";
      if (failure.kind === "ended" && lecturer.room?.code === room.code)
        keep({ ...lecturer.room, endedAt: Date.now() });
    }
    announce();
  });
  return why;
}

/**
 * @param {string} site
 * @param {{code: string, key: string}} room
 */
async function invitationTo(site, { code, key }) {
  const address = `${site}/r/${code}`;
  const { picture } = await call(`/${code}/invite`, { body: { address }, key });
  return { address, picture };
}

/** @param {string} site */
export async function start(site) {
  const room = await call("", { body: {} });
  const invitation = await invitationTo(site, room);
  lecturer.status = { phones: 0, vote: null };
  keep({ ...room, ...invitation });
}

/** @param {string} site */
export function inviteAt(site) {
  return steer(async (_, room) => keep({ ...room, ...(await invitationTo(site, room)) }));
}

export function fetchTotals() {
  return steer(async (send, room) => keep({ ...room, totals: await send("totals") }));
}

export function end() {
  return steer(async (send, room) => {
    const totals = await send("totals");
    await send("end", {});
    keep({ ...room, totals, endedAt: Date.now() });
  });
}

export function forget() {
  keep(null);
}

export async function watch() {
  addEventListener("storage", recall);
  recall();
  for (;;) {
    if (lecturer.hasRoom && !document.hidden) await steer();
    await pause(CHECK_EVERY);
  }
}
