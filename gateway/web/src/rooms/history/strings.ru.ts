export default {
  earlierGames: "Прошлые игры",
  gameAt: "Игра за столом {roomCode}",
  finalStandings: "Итоги игры",
  olderHandsNote: "Более ранние раздачи — в меню, в разделе «Прошлые раздачи».",
  loadErrorNote: "Не удалось загрузить прошлые раздачи. Откройте «Прошлые раздачи» в меню.",
};
