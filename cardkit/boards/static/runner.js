// The kernel's side of a lesson's page: it runs each cell that the page wants, and puts the result in its place.
// The page's own side, `cardkitLesson`, is app/templates/served/steps.js.

class Runner {
  constructor(model, el, art) {
    Object.assign(this, { model, art, page: window.cardkitLesson, stale: false });
    el.append(element("div", { class: "ck-runner" }));
    this.link = new Link(model, { onIdle: () => {}, onSilence: (why) => this.page.warn(why) });
    this.onScene = () => this.receive(JSON.parse(model.get("scene")));
    model.on("change:scene", this.onScene);
    this.page.onWanted = () => this.ask();
    this.page.onSolved = () => this.ask((this.stale = true));
    this.link.hello();
  }

  ask() {
    if (this.link.waiting) return;
    const cell = this.page.wanted();
    if (cell === undefined && !this.stale) return;
    this.stale = false;
    this.link.send(cell === undefined ? "poll" : `run ${cell}`);
  }

  receive(scene) {
    const answered = this.link.received(scene);
    const { solved, reader, cell, result } = scene.data;
    if (scene.messages.length) return this.page.warn(scene.messages[0].text);
    this.page.showSolved(solved, reader);
    if (answered && cell !== null) this.page.fill(cell, result.failed, (slot) => this.draw(result, slot));
    if (scene.auto) setTimeout(() => this.ask(), scene.auto[1]); // the cell is still running
    else this.ask();
  }

  async draw({ board, output, html }, slot) {
    const manager = this.model.widget_manager;
    const model = board || output ? await manager.get_model(board ?? output) : null;
    const view = output && (await manager.create_view(model));
    slot.innerHTML = html ?? "";
    if (board) show(model, slot, this.art);
    if (view) view.luminoWidget.constructor.attach(view.luminoWidget, slot);
  }

  close() {
    this.model.off("change:scene", this.onScene);
    this.link.close();
  }
}
