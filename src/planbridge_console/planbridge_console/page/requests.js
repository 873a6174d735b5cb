// Questions to the bridge about the home. Each gets one reply, which may hold an `error`.

const PATIENCE_MS = 15000;
const UNKNOWN = "so the change may or may not have been made.";

export class Requests {
  constructor(send) {
    Object.assign(this, { send, waiting: new Map() });
  }

  ask(request) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-"); // other pages hear the reply too
    if (!this.send({ do: "home", text: id, request })) return { error: "The console has no link. Nothing was changed." };
    setTimeout(() => this.hear({ id, error: `The bridge has not answered, ${UNKNOWN}` }), PATIENCE_MS);
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  hear(reply) {
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  loseLink() {
    for (const id of this.waiting.keys()) this.hear({ id, error: `The link was lost, ${UNKNOWN}` });
  }
}
