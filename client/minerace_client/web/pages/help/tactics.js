// Each diagram is a `sketch`, in which `s` is a cell proved safe, `m` a proven mine and `?` a guess.
// `because` lists the cells to look at, and `minesLeft` is the counter where the tactic needs it.

export const TACTICS = [
  {
    title: "Open in the middle",
    text: "Your first click is always safe. In the middle it has room to spread, and leaves more numbers to work from.",
    diagram: "##### ##### ##s## ##### #####",
  },
  {
    title: "A 1 with one covered neighbour",
    text: "When a number has only as many covered neighbours as it shows, they are all mines. Corners give this away first.",
    diagram: "..1## ..2## ..1m# ..111 .....",
    because: [17],
  },
  {
    title: "Satisfied numbers",
    text: "A number that already touches all its mines is satisfied, so its other neighbours are safe.",
    diagram: "..... ..... 111.. sF1.. #s1..",
    because: [10, 22],
  },
  {
    title: "1-2-1",
    text: "Along a wall, the mines lie opposite the two 1s. The cell opposite the 2 is safe, and so is the next one beyond each mine.",
    diagram: "##### ##### smsms 11211 .....",
    because: [16, 17, 18],
  },
  {
    title: "1-2-2-1",
    text: "Here it is the other way round: the mines lie opposite the two 2s. The cells opposite the two 1s are safe, and so is the next one on each side.",
    diagram: "######## ######## #ssmmss# 11122111 ........",
    because: [26, 27, 28, 29],
  },
  {
    title: "Flag in order to chord",
    text: "A flag pays when it lets one click on a number open several cells. You never need flags to win, so skip the rest.",
    diagram: "##### #sss# #s1s# #F1s# #####",
    because: [12],
  },
  {
    title: "Count the endgame",
    text: "The counter is a clue too. If one mine is left and the numbers have placed it, even the corner that no number touches is safe.",
    diagram: "ss1.. sm1.. 111.. ..... .....",
    minesLeft: 1,
  },
  {
    title: "Guess last",
    text: "A random board may come down to a coin flip. Clear all else first: a later number, or the count, often settles it.",
    diagram: "?1... ?31.. FF1.. 221.. .....",
  },
];
