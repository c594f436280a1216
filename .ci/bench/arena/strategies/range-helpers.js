// Narrows the opponent's range after each bet, samples the equity against it, and solves a small river game
// at each river decision. It runs only on Felt, because the range work uses the poker helpers.
const SAMPLE_COUNT = 1000;
const CFR_ITERATIONS = 200;
const BUCKET_COUNT = 10;
const FULL_RANGE = poker.range("any");

const PREFLOP_SCORES = new Float64Array(1326);
for (let high = 0, index = 0; high < 52; high++) {
  for (let low = 0; low < high; low++) {
    const pairBonus = high >> 2 === low >> 2 ? 22 : 0;
    const suitedBonus = (high & 3) === (low & 3) ? 4 : 0;
    PREFLOP_SCORES[index++] = (high >> 2) * 2 + (low >> 2) + pairBonus + suitedBonus;
  }
}

// Runs CFR+ on a one-bet river game with BUCKET_COUNT strengths, and returns how often each bets the pot.
// Running sums replace the inner loops, and a pure strategy that is still best has no regret to update.
function solveRiver() {
  const createVector = (value) => Array(BUCKET_COUNT).fill(value);
  var betRegrets = createVector(0),
    checkRegrets = createVector(0),
    callRegrets = createVector(0),
    foldRegrets = createVector(0);
  var betRates = createVector(0.5),
    callRates = createVector(0.5),
    betRateSums = createVector(0);
  var size = BUCKET_COUNT,
    callTotal = size / 2,
    betTotal,
    i,
    rate,
    opponentRate,
    utility,
    regret,
    otherRegret,
    runningGain;
  for (var iteration = CFR_ITERATIONS; iteration > 0; iteration--) {
    for (i = betTotal = 0, runningGain = 2 * size - 1 - 4 * callTotal; i < size; i++) {
      opponentRate = 3 * callRates[i];
      utility = runningGain + opponentRate;
      runningGain = utility + opponentRate - 2;
      rate = betRates[i];
      if (rate !== (utility > 0 ? 1 : 0)) {
        otherRegret = rate * utility;
        regret = betRegrets[i] + utility - otherRegret;
        otherRegret = checkRegrets[i] - otherRegret;
        if (regret < 0) regret = 0;
        if (otherRegret < 0) otherRegret = 0;
        betRegrets[i] = regret;
        checkRegrets[i] = otherRegret;
        betRates[i] = rate = regret || otherRegret ? regret / (regret + otherRegret) : 0.5;
      }
      if (rate) {
        betTotal += rate;
        betRateSums[i] += rate;
      }
    }
    for (i = callTotal = 0, runningGain = -2 * betTotal; i < size; i++) {
      utility = runningGain;
      opponentRate = betRates[i];
      if (opponentRate) {
        utility += 3 * opponentRate;
        runningGain += 6 * opponentRate;
      }
      rate = callRates[i];
      if (rate !== (utility > 0 ? 1 : 0)) {
        otherRegret = rate * utility;
        regret = callRegrets[i] + utility - otherRegret;
        otherRegret = foldRegrets[i] - otherRegret;
        if (regret < 0) regret = 0;
        if (otherRegret < 0) otherRegret = 0;
        callRegrets[i] = regret;
        foldRegrets[i] = otherRegret;
        callRates[i] = rate = regret || otherRegret ? regret / (regret + otherRegret) : 0.5;
      }
      callTotal += rate;
    }
  }
  return betRateSums.map((sum) => sum / CFR_ITERATIONS);
}

function onTurn(me, enemy, game) {
  const { board, toCall, pot } = game;
  const betCount = game.actions.filter(
    ({ seat, action }) => seat === enemy.seat && (action === "bet" || action === "raise"),
  ).length;
  const range = poker.top(
    poker.without(FULL_RANGE, [...me.cards, ...board]),
    board.length ? poker.ranks(board) : PREFLOP_SCORES,
    0.6 ** betCount,
  );
  const equity = poker.equity(me.cards, board, SAMPLE_COUNT, range);
  const computeRaiseTo = (potFraction) =>
    Math.min(
      game.maxRaiseTo,
      Math.max(game.minRaiseTo, game.currentBet + Math.round(potFraction * (pot + toCall))),
    );
  if (game.street === "river" && !toCall) {
    const bucket = Math.min(BUCKET_COUNT - 1, Math.floor(equity * BUCKET_COUNT));
    return Math.random() < solveRiver()[bucket] ? me.bet(computeRaiseTo(1)) : me.check();
  }
  const raiseThreshold = toCall > game.bigBlind ? 0.75 : board.length ? 0.6 : 0.45;
  if (!enemy.allIn && game.maxRaiseTo > game.currentBet && equity > raiseThreshold)
    return me.raise(computeRaiseTo(0.75));
  if (!toCall) return me.check();
  return equity > toCall / (pot + toCall) ? me.call() : me.fold();
}
