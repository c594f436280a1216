// Writes the time zone's name as Node does.
({ defineMethods }) => {
  const { toString: formatDate, toTimeString: formatTime } = Date.prototype;
  const expandZone = (text) => text.replace("(UTC)", "(Coordinated Universal Time)");
  defineMethods(Date.prototype, {
    toString() {
      return expandZone(formatDate.call(this));
    },
    toTimeString() {
      return expandZone(formatTime.call(this));
    },
  });
};
