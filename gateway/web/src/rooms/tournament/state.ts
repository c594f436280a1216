import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { usePoll } from "../../dash/usePoll";
import { createCommandSender, fetchTournament, type TournamentState } from "../../tournaments/api";
import { isOver } from "../../tournaments/blind-clock";
import { storeRecentTournament } from "../../tournaments/recent";
import type { Room } from "../room";

const POLL_INTERVAL_MS = 3000;
const LIST_LIMIT = 9;

/** It outlives a Room, so that the standings stay visible during a move. */
const latestState = signal<TournamentState | undefined>(undefined);
const commandCount = signal(0);

const getCode = (room: Room) => room.tournament.value?.code ?? "";

/** Returns the last fetched state of the tournament that `room` is a table of. */
export const getTournamentState = (room: Room): TournamentState | undefined =>
  latestState.value?.tournament.code === getCode(room) ? latestState.value : undefined;

export const getCommandSender = (room: Room) =>
  createCommandSender(getCode(room), () => commandCount.value++);

/** Keeps `getTournamentState(room)` current while the calling component is mounted. */
export function useTournamentPoll(room: Room): void {
  const code = getCode(room);
  // Each of these changes implies a change of the tournament, and so triggers a request.
  const key = [code, room.isSpectator.value, room.viewState.value.status?.state, commandCount.value].join();
  const loadState = async () => {
    const state = await fetchTournament(code, LIST_LIMIT);
    // The standings would otherwise disclose the result of an all-in during its run-out.
    await room.waitForPlayback();
    return state;
  };
  const { data } = usePoll(key, POLL_INTERVAL_MS, loadState, {
    shouldPoll: (last) => !document.hidden && !(last && isOver(last.tournament)),
  });
  useEffect(() => {
    if (data) latestState.value = data;
  }, [data]);

  const name = getTournamentState(room)?.tournament.name;
  const { roomCode } = room.snapshot.value;
  useEffect(() => {
    if (name) storeRecentTournament({ code, name, roomCode });
  }, [name, roomCode]);
}
