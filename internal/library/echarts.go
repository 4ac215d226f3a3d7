package library

// The parts of Apache ECharts that the charts use, as the global "echarts". static/globals.d.ts lists the same.
const echartsParts = `
import { init } from "echarts/lib/core/echarts.js";
import { use } from "echarts/lib/extension.js";
import { install as scatter } from "echarts/lib/chart/scatter/install.js";
import { install as canvas } from "echarts/lib/renderer/installCanvasRenderer.js";
import { install as svg } from "echarts/lib/renderer/installSVGRenderer.js";
import { Group, Path, Text } from "echarts/lib/util/graphic.js";

use([scatter, canvas, svg]);
globalThis.echarts = { init, graphic: { Group, Path, Text } };
`

var echarts = Library{
	Name:     "ECharts",
	Scripts:  map[string]string{"echarts.min.js": echartsParts},
	Packages: map[string]string{"echarts": "6.1.0", "zrender": "6.1.0", "tslib": "2.3.0"},
	SHA256:   "9e41ab5ca05426d8aa7106d6a5b65c008ec15d604f350274fe6f4424f38c1d5e",
	Licences: []string{
		"echarts@6.1.0/LICENSE", "echarts@6.1.0/NOTICE", "echarts@6.1.0/licenses/LICENSE-d3",
		"zrender@6.1.0/LICENSE", "tslib@2.3.0/LICENSE.txt",
	},
}
