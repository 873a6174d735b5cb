# Chinese, model-written. Each line is `meaning: words`, with the meanings of en.yaml. The first noun is the one spoken.
version: 1
language: zh

verbs:
  put: 放, 放置, 摆, 摆放, 搁, 装, 塞, 挂
  move: 移, 移动, 搬, 挪, 转移, 运
  take: 拿, 拿起, 拿起来, 捡, 捡起, 捡起来, 抓, 抓起, 抓住, 拿着, 拿住, 举起, 端, 端起, 帮我拿起, 帮我拿起来, 帮我拿着, 帮我拿住
  get: 取, 帮我拿, 替我拿
  remove: 拿出, 拿出来, 取出, 取出来, 拿下, 拿下来, 帮我拿出, 帮我拿出来
  bring: 递, 送, 交, 带, 拿来, 拿过来, 带来, 带过来, 送来, 取来, 递过来, 端来, 端过来, 来点, 来一
  want: 想要, 需要, 想喝, 想吃, 要喝, 要吃
  put_down: 放下, 松开, 放开
  discard: 扔掉, 丢掉, 扔了, 丢了, 丢弃, 处理掉
  throw: 扔, 丢
  store: 收, 收起来, 收好, 收拾, 整理, 放好
  return: 放回, 放回去, 还回去
  empty: 清空, 腾空
  leave: 留, 保持, 让
  ensure: 确保, 保证, 确认
  go: >-
    去, 走, 前往, 来, 过来, 过去, 靠近, 回, 前去, 走到, 开到, 开去, 驶向, 移动到, 赶到, 回到, 返回, 回去, 跑,
    进入, 来到, 走去, 进去
  find: 找, 找到, 寻找, 找找, 找一找, 寻
  examine: 查看, 检查, 看看, 看, 瞧瞧, 看一看
  open: 打开, 开, 开开, 开下, 打开下, 开起来, 拉开, 升起
  close: 关, 关上, 关闭, 合上, 合起来, 关好, 关关, 关下, 关紧, 关严, 拉好, 拉上, 关起来
  switch_on: 开启, 启动, 点亮, 通电, 接通
  switch_off: 关掉, 熄灭, 停掉, 断电, 断开, 切断, 关停
  wash: 洗, 清洗, 冲洗, 洗干净, 洗洗, 刷
  heat: 加热, 热一下, 热一热, 热热, 温一下, 热好
  chill: 冷却, 冰一下, 冷藏, 冰镇
  slice: 切, 切开, 切片, 切成片, 切好
  stack: 叠, 堆, 搭, 摞, 叠起来, 堆起来, 搭建, 建, 摞起来
  sort: 分类, 归类
  swap: 交换, 对调, 互换
  push: 推
  touch: 碰, 动, 摸
  stop: 停, 停止, 停下, 停下来, 取消, 算了, 别动了, 等等, 暂停

# A verb's meaning, and the things of which these words have it.
collocations:
  open blinds, shutter, curtain, gate, door, window, valve, lock, drawer, cabinet: 开启, 推开, 敞开
  close blinds, shutter, curtain, gate, door, window, valve, lock, drawer, cabinet: 关掉, 闭合, 合拢
  open blinds, shutter, gate, door: 拉起, 拉起来, 升起来, 升上去, 卷起, 卷起来, 收起, 收起来, 拉上去
  close blinds, shutter, curtain, gate, door: 放下, 放下来, 拉下, 拉下来, 降下, 降下来
  close door: 带上
  open lock: 解锁
  close lock: 锁上, 锁好, 上锁
  open valve, tap: 拧开
  close valve, tap: 拧紧, 拧上
  switch_on light, lamp: 亮起, 亮起来
  switch_off light, lamp: 灭, 灭掉, 熄, 熄掉

# Nouns that mean all that a room has.
collectives: light, curtain, blinds, window, fan

# A preposition before a noun is sharpened by the word of place after it: 在 桌子 下面.
prepositions:
  to: 到, 至, 给, 向, 往, 朝
  into: 进, 入
  at: 在
  from: 从
  with: 用, 装着, 装有
  except: 除了, 除, 以外, 之外, 除外, 外
  "on": 上, 上面, 上边, 顶上
  in: 里, 里面, 里边, 中, 内, 里头
  under: 下, 下面, 底下, 下边
  near: 旁边, 旁, 边上, 附近, 跟前, 边, 那边, 对面, 门前
  side: 左边, 右边, 前面, 后面

grammar:
  object: 把, 将
  owner: 的
  giving: 给
  locality: >-
    上, 上面, 上边, 顶上, 里, 里面, 里边, 中, 内, 里头, 下, 下面, 底下, 下边, 旁边, 旁, 边上, 附近, 跟前,
    边, 左边, 右边, 前面, 后面, 以外, 之外, 除外, 外, 那边, 对面, 门前
  classifier: >-
    个, 只, 本, 块, 件, 根, 条, 张, 瓶, 罐, 支, 台, 座, 颗, 份, 双, 把儿, 位, 名, 间, 辆, 盏, 扇,
    箱, 盒, 副, 顶, 枚, 片, 粒, 串, 袋, 部, 套, 朵, 卷, 桶, 听
  left: 左, 左边, 左侧, 左面
  right: 右, 右边, 右侧, 右面
  complaint: 有点冷, 太冷, 好冷, 很冷, 有点热, 太热, 好热, 很热, 太暗, 有点暗, 太黑, 太亮, 太吵, 闷, 太闷, 天黑, 下雨
  wish: 想, 要
  the: 这, 那, 我的, 这些, 那些
  a: 一些, 一点, 些, 点, 随便, 任意, 一把, 一杯
  all: 所有, 全部, 都, 全都, 全, 一切, 统统, 整个, 通通
  each: 每, 各, 每一, 各个
  other: 另, 另外, 其他, 别的, 其余, 剩下
  it: 它, 这, 那, 他, 她
  them: 它们, 他们, 这些, 那些
  me: 我, 我们, 我这里, 我这儿, 我这
  i: 我, 我们
  here: 这里, 这儿, 过来
  there: 那里, 那儿
  thing: 东西, 物品, 电器, 设备, 家电
  and: 和, 与, 跟, 及, 以及, 还有, 并, 并且, 而且
  or: 或, 或者
  but: 但, 但是, 不过
  too: 也
  then: 然后, 再, 接着, 随后, 最后, 就, 接下来, 而后, 然后再, 完了再
  earlier: 先, 首先
  before: 之前, 以前, 前
  after: 之后, 以后, 后, 完
  if: 如果, 要是, 假如, 若
  unless: 除非
  otherwise: 否则, 不然, 要不然, 没有的话, 如果没有的话
  later: 明天, 今晚, 分钟, 小时, 等会儿, 待会儿, 一会儿, 的时候, 点钟
  not: 不, 不要, 别, 不用, 不许, 不能, 请勿, 没
  none: 没有
  is: 是
  exists: 有, 有没有, 有无, 看到, 看见
  asks: 吗, 是不是, 是否, 有没有, 在不在
  where: 哪里, 哪儿, 哪, 什么地方, 哪个房间, 哪边, 什么位置
  what: 什么, 哪些, 什么东西, 啥
  how_many: 几, 多少
  what_colour: 什么颜色
  holding: 你拿着什么, 你手里有什么, 你手里拿着什么
  skills: 你会做什么, 你能做什么
  greeting: 你好, 您好, 嗨, 早上好, 下午好, 晚上好, 哈喽
  thanks: 谢谢, 多谢, 谢谢你, 感谢, 谢了, 辛苦了, 非常感谢
  "yes": 是的, 对, 好, 好的, 可以, 行, 嗯, 要的, 当然, 没问题, 是啊
  "no": 不是, 不对, 不用了
  any: 随便, 都行, 都可以, 哪个都行
  origin: 原处, 原位, 原来的地方
  tower: 塔, 高塔
  matching: 同色, 相同颜色, 同样颜色, 对应颜色, 颜色相同, 颜色对应, 按颜色, 颜色一样, 相应颜色
  base: 在最下面, 在最底下, 在底部, 做底
  summit: 在最上面, 在顶部
  likes: 喜欢, 偏爱
  dislikes: 讨厌, 过敏
  filler: >-
    请, 请你, 麻烦, 麻烦你, 帮我, 帮忙, 替我, 能, 能不能, 能否, 可以, 可不可以, 你, 您, 机器人, 一下, 一下儿, 吧, 了,
    呢, 啊, 呀, 哦, 着, 现在, 马上, 快, 好吗, 的话, 还, 只, 告诉我, 请问, 起来, 成, 很, 有点, 好, 其实,
    还是, 分别, 出来, 只要, 小心, 一趟, 一下子, 赶紧, 赶快, 立刻, 立即, 快点, 尽快, 直接, 顺便, 劳驾, 拜托,
    好不好, 行吗, 可以吗, 嘛, 啦, 喂, 一共, 总共, 目前, 正在, 最, 依次, 慢慢, 一次, 一遍, 一圈
  past: 了吗, 了没有, 了没, 过吗
  who: 谁, 什么人, 哪些人
  meaning: 我是说, 我的意思是

numbers: {"1": 一, "2": "两, 二, 俩", "3": 三, "4": 四, "5": 五, "6": 六, "7": 七, "8": 八, "9": 九, "10": 十, "100": 百, "0": 零}

qualities:
  red: 红色, 红
  green: 绿色, 绿
  blue: 蓝色, 蓝
  yellow: 黄色, 黄
  orange: 橙色, 橘色
  purple: 紫色, 紫
  pink: 粉色, 粉红色
  brown: 棕色
  black: 黑色, 黑
  white: 白色, 白
  gray: 灰色, 灰
  clean: 干净, 洗过, 洗好的
  dirty: 脏
  hot: 热, 温, 温热, 热好的
  cold: 冰, 凉, 冷
  sliced: 切好的
  open: 开着, 敞开
  closed: 关着
  toggled_on: 亮着
  empty: 空
  big: 大
  small: 小
  spoiled: 坏, 变质, 过期, 发霉, 烂

postures:
  sitting: 坐着, 坐
  standing: 站着, 站立, 站
  lying: 躺着, 躺
  waving: 挥手, 招手, 挥着手, 摆手
  pointing_left: 指向左边, 指着左边, 向左指, 指向左侧, 往左指
  pointing_right: 指向右边, 指着右边, 向右指, 指向右侧, 往右指
  raising_left_arm: 举左手, 举起左手, 举着左手, 举起左臂, 举着左臂, 抬起左手, 抬起左臂
  raising_right_arm: 举右手, 举起右手, 举着右手, 举起右臂, 举着右臂, 抬起右手, 抬起右臂

# Names are made of the characters in `surnames` and `given`, or of those in `foreign`.
somebody:
  wearing: 穿, 戴, 围, 系
  surnames: 王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔谭陆范金廖贾夏韦方孟秦江
  given: 伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍红玲芬燕彬辉鹏飞宇浩凯健俊帆婷雪琳晨欣怡梅建国文志晓丹莉美雷龙峰亮东海慧颖
  foreign: 玛丽约翰汤姆杰克安娜艾米莉丝莎拉彼得迈尔卫鲍勃爱琳达露西凯特亨利保罗斯蒂夫妮娅索菲亚伦奥维哈德格雷卡洛丹尼乔治詹
  titles: 先生, 女士, 小姐, 老师, 医生, 护士, 经理, 主任, 师傅, 阿姨, 奶奶, 爷爷, 叔叔, 总, 姐, 哥

purposes: {drink: 喝, eat: 吃}
needs:
  drink: 渴, 口渴
  eat: 饿, 肚子饿
  clean: 洒
  light: 太暗, 太黑

nouns:
  apple: 苹果
  banana: 香蕉
  orange: 橙子, 橘子, 桔子, 橙
  pear: 梨, 梨子
  peach: 桃子, 桃
  grape: 葡萄
  lemon: 柠檬
  strawberry: 草莓
  watermelon: 西瓜
  pineapple: 菠萝, 凤梨
  mango: 芒果
  kiwi: 猕猴桃
  plum: 李子
  tangerine: 柑橘
  fruit: 水果
  vegetable: 蔬菜, 青菜
  carrot: 胡萝卜, 萝卜
  tomato: 西红柿, 番茄
  potato: 土豆, 马铃薯
  cucumber: 黄瓜
  onion: 洋葱
  cabbage: 白菜, 卷心菜
  lettuce: 生菜
  broccoli: 西兰花
  food: 食物, 食品, 吃的
  bread: 面包
  cake: 蛋糕
  cookie: 饼干
  sandwich: 三明治
  egg: 鸡蛋, 蛋
  cheese: 奶酪, 芝士
  butter: 黄油
  yogurt: 酸奶
  meat: 肉
  fish: 鱼
  rice: 米饭
  soup: 汤
  pizza: 披萨
  chips: 薯片
  candy: 糖果
  chocolate: 巧克力
  snack: 零食, 点心
  salt: 盐
  sugar: 糖
  drink: 饮料, 饮品, 喝的
  water: 水, 矿泉水
  milk: 牛奶, 奶
  juice: 果汁, 汁
  orange juice: 橙汁
  apple juice: 苹果汁
  tea: 茶
  coffee: 咖啡
  cola: 可乐
  soda: 汽水
  beer: 啤酒
  wine: 葡萄酒, 红酒
  mug: 马克杯
  cup: 杯子, 杯, 茶杯, 水杯
  glass: 玻璃杯
  plate: 盘子, 碟子, 盘
  bowl: 碗
  dishes: 碗碟, 餐具
  knife: 刀, 刀子, 餐刀, 小刀
  fork: 叉子
  spoon: 勺子, 勺
  chopstick: 筷子
  pot: 锅
  pan: 平底锅
  kettle: 水壶, 壶
  bottle: 瓶子
  can: 罐子, 易拉罐
  tray: 托盘
  box: 盒子, 箱子
  basket: 篮子
  bag: 包, 袋子
  sponge: 海绵
  towel: 毛巾
  cloth: 抹布
  napkin: 餐巾, 餐巾纸
  tissue: 纸巾
  soap: 肥皂, 香皂
  toothbrush: 牙刷
  book: 书, 书本
  magazine: 杂志
  newspaper: 报纸
  notebook: 笔记本
  pen: 笔, 钢笔
  pencil: 铅笔
  scissors: 剪刀
  key: 钥匙
  wallet: 钱包
  glasses: 眼镜
  watch: 手表
  phone: 手机, 电话
  laptop: 笔记本电脑
  computer: 电脑
  remote control: 遥控器
  medicine: 药
  pillow: 枕头, 靠垫, 抱枕
  blanket: 毯子, 被子
  clothes: 衣服
  shirt: 衬衫
  sock: 袜子
  shoe: 鞋, 鞋子
  hat: 帽子
  coat: 外套
  umbrella: 雨伞, 伞
  toy: 玩具
  teddy bear: 泰迪熊, 玩具熊
  ball: 球
  block: 积木, 方块, 木块, 积木块
  vase: 花瓶
  flower: 花
  plant: 植物, 盆栽
  candle: 蜡烛
  hammer: 锤子
  screwdriver: 螺丝刀
  table: 桌子, 桌
  dining table: 餐桌, 饭桌
  coffee table: 茶几
  desk: 书桌, 写字台, 办公桌
  nightstand: 床头柜
  countertop: 台面, 操作台, 料理台, 柜台, 厨房台面, 灶台
  shelf: 架子, 搁板
  bookcase: 书架, 书柜
  cabinet: 柜子, 橱柜, 柜, 碗柜
  wardrobe: 衣柜
  dresser: 五斗柜
  drawer: 抽屉
  sofa: 沙发
  chair: 椅子
  armchair: 扶手椅
  bed: 床
  fridge: 冰箱
  microwave: 微波炉
  oven: 烤箱
  stove: 炉子, 炉灶
  dishwasher: 洗碗机
  washing machine: 洗衣机
  coffee machine: 咖啡机
  sink: 水槽, 水池, 洗碗池, 洗手池
  tap: 水龙头
  bathtub: 浴缸
  toilet: 马桶
  trash can: 垃圾桶, 垃圾箱, 垃圾篓
  television: 电视, 电视机
  lamp: 台灯, 落地灯
  light: 灯, 电灯
  fan: 风扇, 电扇, 电风扇
  radio: 收音机
  air conditioner: 空调
  door: 门, 房门
  lock: 锁, 门锁
  valve: 阀门, 阀, 水阀
  window: 窗户, 窗, 窗子
  curtain: 窗帘, 帘子, 纱帘
  floor: 地板, 地
  person: 人, 主人
  kitchen: 厨房
  bedroom: 卧室
  living room: 客厅
  dining room: 餐厅, 饭厅
  bathroom: 浴室, 卫生间, 洗手间
  office: 书房, 办公室
  corridor: 走廊
  room: 房间
  tower: 塔, 高塔

  hamper: 洗衣篮, 脏衣篮, 脏衣篓
# Traditional characters are read as simplified ones.
spellings: {
  请: 請, 进: 進, 关: 關, 电: 電, 视: 視, 机: 機, 开: 開, 门: 門, 灯: 燈, 书: 書, 柜: 櫃, 橱: 櫥,
  苹: 蘋, 面: 麵, 里: "裡, 裏", 给: 給, 递: 遞, 丢: 丟, 热: 熱, 红: 紅, 绿: 綠, 蓝: 藍, 黄: 黃, 盘: 盤,
  个: 個, 两: 兩, 这: 這, 们: 們, 发: 發, 厨: 廚, 厅: 廳, 卧: 臥, 间: 間, 饮: 飲, 鸡: 雞, 鱼: 魚,
  萝: 蘿, 卜: 蔔, 遥: 遙, 笔: 筆, 记: 記, 脑: 腦, 头: 頭, 后: 後, 从: 從, 边: 邊, 帮: 幫, 烦: 煩,
  谢: 謝, 吗: 嗎, 么: 麼, 儿: 兒, 几: 幾, 别: 別, 动: 動, 东: 東, 将: 將, 摆: 擺, 装: 裝, 来: 來,
  过: 過, 块: 塊, 积: 積, 叠: 疊, 颜: 顏, 净: 淨, 脏: 髒, 饿: 餓, 没: 沒, 并: 並, 与: 與, 还: 還,
  对: 對, 确: 確, 认: 認, 台: "臺, 檯", 炉: 爐, 锅: 鍋, 篮: 籃, 户: 戶, 钥: 鑰, 镜: 鏡, 药: 藥, 袜: 襪,
  马: 馬, 饭: 飯, 条: 條, 张: 張, 样: 樣, 应: 應, 闭: 閉, 启: 啟, 捡: 撿, 带: 帶, 弃: 棄, 干: 乾,
  转: 轉, 钟: 鐘, 号: 號, 说: 說, 诉: 訴, 问: 問, 谁: 誰, 继: 繼, 续: 續, 议: 議, 库: 庫, 仓: 倉,
  园: 園, 楼: 樓, 车: 車, 随: 隨, 领: 領, 逻: 邏, 数: 數, 离: 離, 顺: 順, 针: 針, 挥: 揮, 厕: 廁, 阳: 陽,
  点: 點, 会: 會, 为: 為, 时: 時, 现: 現, 风: 風, 帘: 簾, 阀: 閥, 锁: 鎖, 侧: 側, 叶: 葉, 调: 調, 湿: 濕, 气: 氣, 卫: 衛,
  断: 斷, 灭: 滅, 卷: 捲, 设: 設, 备: 備,
}
