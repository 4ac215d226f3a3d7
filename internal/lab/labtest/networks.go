package labtest

import (
	"fmt"
	"math"

	"downhill/internal/number"
	"downhill/internal/random"
)

// Points is the link of a table with two features spread evenly over ±size. The target is given them as over ±1.
func Points(chance *random.Source, rows int, size float64, target func(a, b float64) float64) string {
	var first, second, y []float64
	for range rows {
		a, b := number.Round(chance.Between(-1, 1), 3), number.Round(chance.Between(-1, 1), 3)
		first, second, y = append(first, size*a), append(second, size*b), append(y, target(a, b))
	}
	return "x=" + number.ExactList(first) + "&x=" + number.ExactList(second) + "&y=" + number.ExactList(y)
}

// Quadrants is the target of two classes that no line separates.
func Quadrants(a, b float64) float64 { return math.Abs(math.Ceil(a * b / 2)) }

// Sectors is the target of three classes that lines separate.
func Sectors(a, b float64) float64 { return math.Floor(1.499 * (1 + math.Atan2(a, b)/math.Pi)) }

// AnyNetwork is the link of a small network or a softmax with random settings, healthy or not. It leaves α open.
func AnyNetwork(chance *random.Source) string {
	pick := func(choices ...string) string { return choices[chance.Next()%uint64(len(choices))] }
	sectors, noise := Points(chance, 24, 2, Sectors)+"&model=softmax", Points(chance, 20, 2, func(_, _ float64) float64 { return float64(chance.Next() % 3) })+"&model=softmax"
	table := pick("data=xor", "data=xor", "data=rings&scale=standard", "data=sine&scale=standard", "data=wave", "data=wave&loss=huber",
		"data=wave&scale=standard&split=50,50,0", "data=overlap", "data=spirals&scale=standard", "data=ten-points",
		sectors, noise+"&split=60,40,0", Points(chance, 30, 2, Quadrants)+"&model=logistic", Points(chance, 16, 50, math.Hypot))
	layers := "&hidden=" + pick("1", "2", "4", "4", "6", "4,4", "8,8", "3,3,3", "4,4,4,4,4") + "&activation=" + pick("tanh", "tanh", "relu", "relu", "sigmoid") +
		pick("", "", "", "", "", "", "", "&init_scale=0", "&init_scale=0.05", "&init_scale=8") + "&start=random"
	optimizer := pick("gd", "gd", "gd", "momentum", "nesterov", "adam", "adam", "adamw", "rmsprop", "adagrad", "adadelta", "lion", "fixed", "line-search")
	if chance.Next()%6 == 0 {
		table, layers, optimizer = pick(sectors, noise, "data=species&scale=standard"), "", pick(optimizer, optimizer, optimizer, "newton")
	}
	batch := pick("", "", "", "&batch=3", "&batch=8&shuffle=1")
	if optimizer == "newton" || optimizer == "line-search" { // which refuse batches
		batch = ""
	}
	return table + layers + "&optimizer=" + optimizer + batch + "&steps=" + pick("30", "200", "500", "1000") +
		pick("", "", "", "", "", "", "", "&schedule=cosine", "&schedule=exponential&decay=0.99", "&clip=0.5", "&warmup=50", "&l2=0.003", "&l2=1", "&stop_loss_change=1e-5") +
		fmt.Sprint("&seed=", chance.Next()%100)
}
