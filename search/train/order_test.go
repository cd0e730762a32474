package train

import (
	"reflect"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
)

func TestAReplyHoldsTheWholeHarvest(t *testing.T) {
	instance := instanceOf(t, "knapsack", `
		var 0..5: a; var 0..5: b; var 0..5: c; var 0..5: d; var 0..99: worth;
		constraint int_lin_le([3, 4, 5, 7], [a, b, c, d], 40);
		constraint int_lin_eq([4, 5, 7, 9, -1], [a, b, c, d, worth], 0);
		solve :: int_search([a, b, c, d], input_order, indomain_min, complete) maximize worth;`)
	settings := Preset("thesis").Settings()
	network, err := policy.NewNetwork(settings.Network, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, algorithm := range []Algorithm{MCTS, DQN} {
		order := Order{Algorithm: algorithm, Settings: settings, NodeLimit: 100, Seed: 1}
		want, err := order.run(t.Context(), instance, network)
		if err != nil || len(want.experiences) == 0 {
			t.Fatalf("%s: %d samples, %v", algorithm, len(want.experiences), err)
		}
		reply, err := order.Serve(t.Context(), instance, network)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := unpack(reply); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the reply differs: %v", algorithm, err)
		}
	}
}
