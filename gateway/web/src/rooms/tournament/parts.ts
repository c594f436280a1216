export { Dock } from "./Dock";
export { InviteSheet, Sheet, Sidebar, TvSidebar } from "./Sheet";
export { StatusBar } from "./StatusBar";
