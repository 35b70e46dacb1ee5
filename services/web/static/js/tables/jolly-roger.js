import { h } from "../dom.js";
export const draw = ({ legal, move }) => h("div.row", legal.map((m) => h("button.move", { onclick: () => move(m) }, m)));
