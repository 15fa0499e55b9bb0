history: {quarter_days: 3700}
gtfs: {occupancy: {state3: FULL}}
locations:
  river-road:
    name: 天府路营业厅
    kind: hall
    group: Tianhe
    public: true
    address: 1 River Road
    capacity: 80
    area_m2: 140
    timezone: Asia/Shanghai
    hours: {mon-fri: 09:00-18:00, sat-sun: 10:00-17:00}
    closed: [2027-01-01]
    cameras:
      main:
        source: push
        fps: 0.01
        area: [[0, 0.2], [1, 0.2], [1, 1], [0, 1]]
        ignore: [[[0.8, 0.2], [1, 0.2], [1, 0.5], [0.8, 0.5]]]
        zones: {queue: [[0.1, 0.5], [0.5, 0.5], [0.5, 1], [0.1, 1]]}
