% The transitions come state by state, one for each of the symbols from first on.
predicate seapearl_regular(array[int] of var int: xs, int: first, int: symbols,
                           array[int] of int: transitions, int: start, set of int: final);

% The state after the word, reading the nearest symbol for a value that is none. State 0 is never left.
function var int: seapearl_last_state(array[int] of var int: xs, array[int, int] of int: d, int: start) :: promise_total =
  let {
    array[int] of var int: word = array1d(xs);
    set of int: States = 0..max(index_set_1of2(d));
    set of int: Symbols = index_set_2of2(d);
    array[States, Symbols] of int: next = array2d(States, Symbols, [0 | symbol in Symbols] ++ array1d(d));
    array[0..length(word)] of var States: state;
    constraint state[0] = start;
    constraint forall(i in index_set(word))(state[i] = next[state[i - 1], max(min(Symbols), min(max(Symbols), word[i]))]);
  } in state[length(word)];

predicate seapearl_accepts(array[int] of var int: xs, array[int, int] of int: d, int: start, set of int: final) =
  seapearl_last_state(xs, d, start) in final /\ forall(x in xs)(x in index_set_2of2(d));
