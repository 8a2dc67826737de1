// All that each board carries. The rest is loaded once, from the widget that the boards share.

async function load(manager, id) {
  const assets = await manager.get_model(id);
  const style = document.getElementById("ck-style") ?? document.head.appendChild(document.createElement("style"));
  Object.assign(style, { id: "ck-style", textContent: assets.get("style") });
  const { show } = await import(URL.createObjectURL(new Blob([assets.get("script")], { type: "text/javascript" })));
  return (model, el) => show(model, el, assets.get("art"));
}

export default {
  async render({ model, el }) {
    el.classList.add("ck-widget");
    const [manager, id] = [model.widget_manager, model.get("_assets").replace("IPY_MODEL_", "")];
    const show = await ((globalThis.cardkitAssets ??= {})[id] ??= load(manager, id));
    return show(await manager.get_model(model.get("_id")), el);
  },
};
