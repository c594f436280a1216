// Imports the code for a tournament's table when one is displayed, so that it is not part of the first load.
import { createLazyComponent } from "../create-lazy-component";
import type { Room } from "../room";
import type * as Parts from "./parts";

/** Renders one of the components in parts.ts. `room` must be a tournament's table. */
export const TournamentPart = createLazyComponent(async () => {
  const parts = await import("./parts");
  return ({ part, room }: { part: keyof typeof Parts; room: Room }) => {
    const Component = parts[part];
    return <Component room={room} />;
  };
});

/** Renders nothing in an ordinary room. The container's fixed height prevents a layout shift after the import. */
export function TournamentStatusBar({ room }: { room: Room }) {
  if (!room.tournament.value) return null;
  return (
    <div class="tournament-bar">
      <TournamentPart part="StatusBar" room={room} />
    </div>
  );
}
