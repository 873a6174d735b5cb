# Chinese nouns for homes and public buildings, model-written. A word may have several meanings: the one that the
# scene has is taken, and failing that the first.
version: 1
language: zh

nouns:
  # Rooms
  lobby, foyer, entrance hall, hall, entryway, vestibule, atrium: 大厅, 大堂, 门厅, 前厅
  entryway, entrance hall, hallway, hall, foyer, mudroom: 玄关, 门厅
  corridor, hallway, hall, passage: 走廊, 过道, 楼道, 走道
  lounge, common room, day room, sitting room, living room: 客厅, 起居室, 休息厅, 会客室, 活动室
  break room, lounge, staff room, common room, staff lounge: 休息室, 休息区, 休息间
  staff room: 员工室, 员工休息室
  dining room, dining hall, dining area, main hall, hall: 餐厅, 用餐区, 就餐区, 大厅, 大堂
  canteen, cafeteria, dining hall, dining room: 食堂, 餐厅
  restaurant: 餐馆, 饭店, 餐厅
  cafe, coffee shop: 咖啡厅, 咖啡馆, 咖啡店
  bar, bar counter: 吧台, 酒吧
  kitchenette, pantry, tea room, kitchen: 茶水间, 小厨房
  kitchen: 后厨
  restroom, bathroom, toilet, washroom, wc, lavatory, toilets, restrooms: 洗手间, 卫生间, 厕所, 盥洗室
  shower, shower room: 淋浴间, 淋浴
  meeting room, conference room, boardroom: 会议室, 会议厅
  study: 书房
  open office, open space, workspace: 办公区, 工位区
  reception, reception desk, front desk, reception area: 前台, 接待处, 接待台, 服务台, 接待室
  waiting room, waiting area: 等候区, 候诊室, 等候室, 候诊区
  storeroom, storage room, stockroom, store room, storage, pantry, closet, supply room, utility room: >-
    储藏室, 储物间, 储物室, 杂物间, 储藏间
  stockroom, warehouse, storeroom, storage room, storage, storage area, store room: 仓库, 库房, 存储区, 仓储区, 货仓
  cold room, cold storage, cold store, freezer room: 冷库, 冷藏室, 冷藏间, 冷藏库
  loading bay, loading dock, loading area, loading zone: 装卸区, 装货区, 卸货区, 月台, 装卸台, 装货口
  packing area, packing room, packing station: 打包区, 包装区, 打包间
  shipping, shipping area, dispatch: 发货区, 出货区
  receiving, receiving area: 收货区
  workshop, shop floor: 车间, 工作间, 维修间, 工坊, 工作室, 维修车间
  lab, laboratory: 实验室, 化验室
  server room: 机房, 服务器机房
  copy room, print room: 打印室, 复印室, 文印室
  mail room, mailroom: 收发室
  archive: 档案室
  library, reading room: 图书馆, 图书室, 阅览室
  classroom: 教室
  auditorium, lecture hall, assembly hall: 礼堂, 报告厅
  gym, fitness room: 健身房, 体育馆
  pool, swimming pool: 游泳池, 泳池
  locker room, changing room, cloakroom: 更衣室, 衣帽间
  walk in closet, dressing room: 衣帽间
  laundry room, laundry, utility room: 洗衣房, 洗衣间
  boiler room: 锅炉房
  ward, patient room: 病房
  nurses station, nurse station, nursing station: 护士站, 护士台, 护理站
  treatment room, therapy room, exam room: 治疗室, 诊室, 理疗室, 康复室
  operating room: 手术室
  pharmacy: 药房, 药店
  activity room, game room, playroom: 活动室, 游戏室, 娱乐室
  nursery, kids room, childs room, playroom: 儿童房, 婴儿房
  guest room: 客房, 次卧
  master bedroom: 主卧, 主卧室
  bathroom: 洗澡间
  private room: 包间, 包厢
  studio: 工作室
  showroom, gallery: 展厅, 展览室
  shop, store: 商店, 小卖部
  chapel: 小教堂
  garage: 车库
  parking lot, car park, parking: 停车场
  basement, cellar: 地下室, 地窖
  wine cellar: 酒窖
  attic: 阁楼
  balcony: 阳台
  terrace, patio, veranda, deck, porch: 露台, 平台, 户外区
  porch: 门廊
  garden, yard, backyard: 花园, 园子
  yard, courtyard, backyard, garden: 院子, 庭院, 后院
  greenhouse, conservatory: 温室, 阳光房
  room: 屋子, 屋, 室
  house: 房子, 全屋, 家里, 家中, 全家
  room, house: 屋里
  building: 大楼, 楼里
  # Places and fixtures
  entrance, main entrance, front door, entry, front entrance: 入口, 门口, 进口, 入口处
  main entrance, front door, entrance, front entrance: 正门, 大门, 主入口, 大门口
  front door, entrance door, main entrance, entrance: 前门, 入户门, 门口, 大门
  back door, rear door, back entrance: 后门
  exit: 出口
  emergency exit, fire exit: 安全出口, 紧急出口, 消防出口, 消防通道, 应急出口
  garage door: 车库门, 卷帘门, 车库大门, 车库的大门
  gate, garage door: 闸门, 大门, 门, 闸口, 登机口
  elevator, lift: 电梯, 电梯口, 电梯间
  stairs, staircase, stairway, stairwell: 楼梯, 楼梯口, 楼梯间
  aisle, row: 通道, 过道, 巷道
  zone, area: 区, 区域
  station, workstation: 工位, 工作站
  pickup point, pickup counter, pass: 取餐口, 取餐处, 取货点, 出餐口, 取餐点
  host stand: 迎宾台
  checkout, cash register, cashier, till: 收银台, 收款台
  counter: 柜台
  information desk, help desk: 问讯处, 咨询台
  security desk, security: 保安室, 门卫室
  dock, charger, charging station, charging dock, docking station: 充电桩, 充电座, 充电站, 基站
  corner: 角落, 墙角
  wall: 墙, 墙壁
  column, pillar: 柱子
  fireplace: 壁炉
  fountain: 喷泉
  aquarium, fish tank: 鱼缸, 水族箱
  blinds, shutter: 百叶窗, 卷帘, 百叶帘
  switch, light switch: 开关
  socket, outlet: 插座
  radiator, heater: 暖气, 暖气片
  heater: 取暖器, 加热器, 电暖器
  thermostat: 温控器
  ceiling fan: 吊扇
  ceiling light, chandelier: 吊灯, 顶灯, 吸顶灯
  light: 灯光, 照明, 灯泡, 灯具, 大灯, 主灯
  light strip, led strip: 灯带
  awning: 遮阳篷
  night lamp, night light, bedside lamp: 夜灯, 小夜灯, 床头灯
  desk lamp, table lamp, lamp: 台灯
  floor lamp, lamp: 落地灯
  fire extinguisher: 灭火器
  first aid kit: 急救箱, 药箱
  mailbox: 信箱, 邮箱
  sign: 标牌, 指示牌
  # Furniture
  bench: 长椅, 长凳
  stool: 凳子
  ottoman: 脚凳
  couch, sofa: 长沙发
  side table, end table: 边桌, 边几
  nightstand: 床头桌
  kitchen table, dining table: 厨房桌
  tv stand: 电视柜
  sideboard, buffet: 餐边柜, 餐具柜
  buffet: 自助餐台, 自助台
  rack, shelf, shelving, bookcase: 货架, 置物架, 架子
  bookshelf, bookcase: 书架
  coat rack, hanger: 衣帽架, 衣架
  shoe rack: 鞋架, 鞋柜
  locker: 储物柜, 更衣柜
  filing cabinet, file cabinet: 文件柜
  cupboard, cabinet: 橱柜
  wardrobe, closet: 衣橱, 壁橱
  safe: 保险箱, 保险柜
  workbench: 工作台
  packing table: 打包台, 包装台, 打包桌
  kitchen island, island: 中岛, 岛台
  crib: 婴儿床
  mirror: 镜子
  rug, carpet, mat: 地毯, 地垫
  painting, picture, poster: 画, 挂画, 海报
  clock: 钟, 时钟, 挂钟, 闹钟
  piano: 钢琴
  guitar: 吉他
  whiteboard, blackboard, board: 白板, 黑板
  notice board, bulletin board: 公告栏, 布告栏
  ironing board: 熨衣板, 烫衣板
  tree: 树
  plant, potted plant, houseplant: 绿植, 盆景
  # Machines
  printer: 打印机
  copier, photocopier: 复印机
  scanner: 扫描仪, 扫码枪, 扫描枪
  shredder: 碎纸机
  projector: 投影仪
  monitor, screen: 显示器, 屏幕
  keyboard: 键盘
  mouse: 鼠标
  tablet: 平板, 平板电脑
  speaker: 音箱, 音响
  camera: 相机, 摄像头
  router: 路由器
  headphones: 耳机
  charger: 充电器
  cable: 数据线, 电线
  water cooler, water dispenser: 饮水机
  vending machine: 自动售货机, 售货机, 贩卖机
  freezer: 冰柜, 冷柜, 冷冻柜
  toaster: 烤面包机, 面包机
  blender: 搅拌机
  rice cooker: 电饭煲, 电饭锅
  range hood: 油烟机, 抽油烟机
  dryer: 烘干机
  hair dryer: 吹风机
  iron: 熨斗
  vacuum cleaner, vacuum: 吸尘器
  humidifier: 加湿器
  air purifier: 空气净化器, 净化器
  water heater, boiler: 热水器
  forklift: 叉车
  conveyor, conveyor belt: 传送带, 输送带, 流水线
  scale, scales: 秤, 电子秤, 磅秤
  machine: 机器, 机床
  car: 汽车
  truck: 卡车, 货车
  bicycle: 自行车
  cart, trolley: 推车, 手推车, 小推车, 餐车
  wheelchair: 轮椅
  walker: 助行器
  cane, walking stick: 拐杖, 手杖
  # Things
  pallet: 托盘, 栈板, 货盘
  crate, box: 木箱, 板条箱, 货箱
  box: 纸箱, 纸盒
  parcel, package: 包裹, 快递
  container: 容器, 集装箱
  barrel: 桶
  bucket: 水桶, 桶
  recycling bin: 回收箱
  ladder: 梯子
  toolbox: 工具箱
  tool: 工具
  wrench: 扳手
  pliers: 钳子
  drill: 电钻
  tape: 胶带
  flashlight: 手电筒, 手电
  battery: 电池
  broom: 扫帚, 扫把
  mop: 拖把
  clipboard: 写字板, 夹板
  folder: 文件夹
  document, paper: 文件, 纸
  envelope, letter: 信封, 信
  stapler: 订书机
  marker: 马克笔, 记号笔
  menu: 菜单
  badge, card: 工牌, 门卡, 卡片
  backpack: 背包, 书包, 双肩包
  suitcase, luggage: 行李箱, 行李
  handbag, purse: 手提包
  hearing aid: 助听器
  thermometer: 体温计, 温度计
  pill: 药片, 药丸
  cushion: 坐垫
  sheet: 床单
  toilet paper: 卫生纸, 厕纸
  toothpaste: 牙膏
  shampoo: 洗发水
  teapot: 茶壶
  jug, pitcher: 水罐
  wineglass: 酒杯, 高脚杯
  corkscrew: 开瓶器
  cutlery: 刀叉
  dish: 菜
  dessert: 甜点
  cat: 猫
  dog: 狗
  # Clothes
  clothes: 衣, 上衣, 服装, 衣裳
  t shirt, shirt: t恤, t恤衫, 短袖, 体恤
  shirt: 衬衣
  blouse, shirt: 女衬衫, 衬衫
  sweater, jumper, cardigan: 毛衣
  cardigan: 开衫, 开襟衫
  hoodie: 卫衣, 连帽衫
  jacket, coat: 夹克, 外套, 夹克衫
  coat: 大衣, 风衣
  lab coat, gown, robe, coat: 白大褂, 长袍
  dress: 连衣裙, 裙子
  skirt: 短裙, 裙子
  suit: 西装, 西服
  vest: 背心, 马甲
  trousers, pants: 裤子, 长裤
  jeans: 牛仔裤
  shorts: 短裤
  apron: 围裙
  uniform: 制服, 工作服
  cap, hat: 鸭舌帽, 棒球帽, 帽子
  helmet, hard hat: 安全帽, 头盔
  scarf: 围巾
  tie: 领带
  glove: 手套
  mask: 口罩
  boot: 靴子
  slipper: 拖鞋
  # People
  person: 客人, 顾客, 访客, 员工, 同事, 工人, 老人, 病人, 住户, 人员
  man: 男人, 男士, 男的, 先生, 男生
  woman: 女人, 女士, 女的, 女生
  child: 孩子, 小孩, 小朋友, 男孩, 女孩
  mother: 妈妈
  father: 爸爸
  grandma: 奶奶, 外婆
  grandpa: 爷爷, 外公
  nurse: 护士
  doctor: 医生, 大夫
  waiter: 服务员
