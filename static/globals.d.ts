// Pages load ECharts as a classic script, which defines this global.
declare const echarts: typeof import("echarts");
