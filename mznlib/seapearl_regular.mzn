include "seapearl_switch.mzn";

% The transitions come state by state, one for each of the symbols from first on.
predicate seapearl_regular(array[int] of var int: xs, int: first, int: symbols,
                           array[int] of int: transitions, int: start, set of int: final);

% b tells whether the automaton accepts the word.
%
% This is one automaton, which reads the word and then a symbol that tells b. It has a state
% for words that are rejected, and a symbol on either side for the values that are none.
predicate seapearl_accepts(array[int] of var int: xs, array[int, int] of int: d, int: start, set of int: final, var bool: b) =
  let {
    set of int: Symbols = index_set_2of2(d);
    int: below = min(Symbols) - 1;
    int: above = max(Symbols) + 1;
    int: no = above + 1;
    int: yes = above + 2;
    int: rejected = max(index_set_1of2(d)) + 1;
    int: done = rejected + 1;
  } in seapearl_regular(
    [seapearl_clamp(x, below, above) | x in xs] ++ [no + b], below, yes - below + 1,
    [
      if state = done then 0
      elseif symbol = yes then done * (state in final)
      elseif symbol = no then done * not (state in final)
      elseif state = rejected \/ not (symbol in Symbols) then rejected
      elseif d[state, symbol] = 0 then rejected
      else d[state, symbol]
      endif
    | state in 1..done, symbol in below..yes],
    start, {done});
