export type * from "./api";
export type * from "./callback";
export type * from "./context";
export type * from "./load";
export type * from "./node";
export type * from "./npc";
export type * from "./snapshot";
export type * from "./trace";
