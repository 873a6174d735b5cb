# Russian nouns for homes and public buildings, model-written. A word may have several meanings: the one that the
# scene has is taken, and failing that the first.
version: 1
language: ru

nouns:
  # Rooms
  lobby, foyer, entrance hall, hall, entryway, vestibule, atrium: холл, вестибюль, фойе, лобби
  entryway, entrance hall, hallway, hall, foyer, mudroom: прихожая, передняя, тамбур
  corridor, hallway, hall, passage: коридор
  lounge, common room, day room, sitting room, living room: гостиная, общая комната, салон, лаундж
  break room, lounge, staff room, common room, staff lounge: комната отдыха, зона отдыха
  staff room: комната персонала, учительская, ординаторская
  dining room, dining hall, dining area, main hall, hall: обеденный зал, зал
  canteen, cafeteria, dining hall, dining room: столовая, буфет
  restaurant: ресторан
  cafe, coffee shop: кафе, кофейня
  bar, bar counter: бар, барная стойка
  kitchenette, pantry, tea room, kitchen: кухонька, кухня
  restroom, bathroom, toilet, washroom, wc, lavatory, toilets, restrooms: туалет, санузел, уборная
  shower, shower room: душ, душевая
  meeting room, conference room, boardroom: >-
    переговорная, переговорка, конференц зал, переговорная комната, зал заседаний, комната для совещаний, комната
    переговоров
  study: кабинет
  open office, open space, workspace: опенспейс, рабочая зона
  reception, reception desk, front desk, reception area: >-
    ресепшен, ресепшн, приёмная, регистратура, стойка регистрации, стойка администратора
  waiting room, waiting area: зал ожидания, комната ожидания, зона ожидания, приёмная
  storeroom, storage room, stockroom, store room, storage, pantry, closet, supply room, utility room: >-
    кладовая, кладовка, подсобка, чулан, подсобное помещение
  stockroom, warehouse, storeroom, storage room, storage, storage area, store room: склад, хранилище
  cold room, cold storage, cold store, freezer room: холодильная камера, холодная комната, холодный склад
  loading bay, loading dock, loading area, loading zone: >-
    погрузочная зона, зона погрузки, погрузка, погрузочная площадка, рампа, разгрузка, зона разгрузки
  packing area, packing room, packing station: >-
    зона упаковки, упаковочная зона, упаковочная, упаковка, участок упаковки
  shipping, shipping area, dispatch: зона отгрузки, отгрузка
  receiving, receiving area: зона приёмки, приёмка
  workshop, shop floor: мастерская, цех
  lab, laboratory: лаборатория
  server room: серверная
  copy room, print room: копировальная, копировальная комната
  mail room, mailroom: почтовая комната, канцелярия
  archive: архив
  library, reading room: библиотека, читальный зал
  classroom: класс, аудитория, классная комната
  auditorium, lecture hall, assembly hall: актовый зал, лекторий, аудитория
  gym, fitness room: спортзал, тренажёрный зал
  pool, swimming pool: бассейн
  locker room, changing room, cloakroom: раздевалка, гардероб
  walk in closet, dressing room: гардеробная
  laundry room, laundry, utility room: прачечная, постирочная
  boiler room: котельная, бойлерная
  ward, patient room: палата
  nurses station, nurse station, nursing station: сестринский пост, пост медсестры, пост медсестёр, сестринская, пост
  treatment room, therapy room, exam room: процедурная, процедурный кабинет, смотровая
  operating room: операционная
  pharmacy: аптека
  activity room, game room, playroom: игровая, игровая комната, комната для занятий
  nursery, kids room, childs room, playroom: детская, детская комната
  guest room: гостевая, гостевая комната
  master bedroom: главная спальня
  bathroom: ванная комната
  private room: отдельный зал
  studio: студия
  showroom, gallery: выставочный зал, галерея, шоурум
  shop, store: магазин
  chapel: часовня
  garage: гараж, гаражная
  parking lot, car park, parking: парковка, стоянка
  basement, cellar: подвал, погреб
  wine cellar: винный погреб
  attic: чердак, мансарда
  balcony: балкон, лоджия, балконная
  terrace, patio, veranda, deck, porch: терраса, веранда, патио
  porch: крыльцо
  garden, yard, backyard: сад, огород
  yard, courtyard, backyard, garden: двор, дворик
  greenhouse, conservatory: теплица, оранжерея, зимний сад
  room: помещение
  house: дом, квартира
  building: здание, корпус
  # Places and fixtures
  entrance, main entrance, front door, entry, front entrance: вход
  main entrance, front door, entrance, front entrance: главный вход, центральный вход, парадный вход
  front door, entrance door, main entrance, entrance: входная дверь
  back door, rear door, back entrance: задняя дверь, чёрный ход, служебный вход
  exit: выход
  emergency exit, fire exit: запасной выход, аварийный выход, пожарный выход, эвакуационный выход
  garage door: гаражные ворота, гаражная дверь, ворота гаража, дверь от гаража
  gate, garage door: ворота, калитка
  elevator, lift: лифт
  stairs, staircase, stairway, stairwell: лестница
  aisle, row: проход, ряд
  zone, area: зона, участок, сектор
  station, workstation: станция, рабочее место
  pickup point, pickup counter, pass: пункт выдачи, раздача, выдача, точка выдачи, зона выдачи
  host stand: стойка хостес, хостес
  checkout, cash register, cashier, till: касса
  counter: стойка, прилавок
  information desk, help desk: справочная, стойка информации
  security desk, security: пост охраны, охрана
  dock, charger, charging station, charging dock, docking station: зарядная станция, док станция, зарядка, база, док
  corner: угол, угла, углу
  wall: стена
  column, pillar: колонна
  fireplace: камин
  fountain: фонтан
  aquarium, fish tank: аквариум
  blinds, shutter: жалюзи, рольставни, ставни, рулонная штора
  switch, light switch: выключатель, переключатель, реле
  socket, outlet: розетка
  radiator, heater: радиатор, батарея
  heater: обогреватель
  thermostat: термостат
  ceiling fan: потолочный вентилятор, вентилятор на потолке
  ceiling light, chandelier: люстра, потолочный светильник, верхний свет
  light: освещение, лампочка, подсветка
  tap, valve: кран
  light strip, led strip: светодиодная лента
  awning: маркиза, навес
  night lamp, night light, bedside lamp: ночник, ночная лампа, ночной свет, ночной светильник, прикроватная лампа
  desk lamp, table lamp, lamp: настольная лампа
  floor lamp, lamp: торшер
  fire extinguisher: огнетушитель
  first aid kit: аптечка
  mailbox: почтовый ящик
  sign: вывеска, табличка
  # Furniture
  bench: скамейка, скамья, лавка, лавочка
  stool: табурет, табуретка
  ottoman: пуф, пуфик
  couch, sofa: кушетка, диванчик
  side table, end table: приставной столик
  nightstand: прикроватная тумбочка, прикроватный столик
  kitchen table, dining table: кухонный стол
  tv stand: тумба под телевизор
  sideboard, buffet: буфет, сервант
  buffet: шведский стол
  rack, shelf, shelving, bookcase: стеллаж
  bookshelf, bookcase: книжная полка
  coat rack, hanger: вешалка
  shoe rack: обувница, полка для обуви
  locker: шкафчик, локер
  filing cabinet, file cabinet: картотека, шкаф для документов
  cupboard, cabinet: кухонный шкаф
  wardrobe, closet: шкаф, платяной шкаф
  safe: сейф
  workbench: верстак
  packing table: упаковочный стол, стол упаковки
  kitchen island, island: кухонный остров, остров
  crib: кроватка
  mirror: зеркало
  rug, carpet, mat: ковёр, ковра, коврик
  painting, picture, poster: картина, плакат
  clock: часы, будильник
  piano: пианино, рояль, фортепиано
  guitar: гитара
  whiteboard, blackboard, board: доска
  notice board, bulletin board: доска объявлений
  ironing board: гладильная доска
  tree: дерево, ёлка
  plant, potted plant, houseplant: комнатное растение, цветок
  # Machines
  printer: принтер
  copier, photocopier: ксерокс, копир
  scanner: сканер
  shredder: шредер
  projector: проектор
  monitor, screen: монитор, экран
  keyboard: клавиатура
  mouse: мышь, мышка
  tablet: планшет
  speaker: колонка, динамик
  camera: камера, фотоаппарат
  router: роутер
  headphones: наушники
  charger: зарядное устройство, зарядник
  cable: кабель, провод
  water cooler, water dispenser: кулер
  vending machine: торговый автомат, автомат, вендинговый автомат
  freezer: морозильник, морозилка, морозильная камера
  toaster: тостер
  blender: блендер
  rice cooker: рисоварка, мультиварка
  range hood: вытяжка
  dryer: сушилка, сушильная машина
  hair dryer: фен
  iron: утюг
  vacuum cleaner, vacuum: пылесос
  humidifier: увлажнитель, увлажнитель воздуха
  air purifier: очиститель воздуха, очиститель
  water heater, boiler: бойлер, водонагреватель
  forklift: погрузчик, вилочный погрузчик
  conveyor, conveyor belt: конвейер, транспортёр, конвейерная лента
  scale, scales: весы
  machine: станок
  car: машина, автомобиль
  truck: грузовик, фура
  bicycle: велосипед
  cart, trolley: тележка, каталка
  wheelchair: инвалидное кресло, коляска, кресло коляска
  walker: ходунки
  cane, walking stick: трость
  # Things
  pallet: поддон, паллета, палета
  crate, box: ящик
  box: коробочка, короб
  parcel, package: посылка, бандероль
  container: контейнер
  barrel: бочка
  bucket: ведро
  recycling bin: контейнер для переработки
  ladder: стремянка, лестница
  toolbox: ящик с инструментами, ящик для инструментов
  tool: инструмент
  wrench: гаечный ключ
  pliers: плоскогубцы
  drill: дрель
  tape: скотч, изолента
  flashlight: фонарик, фонарь
  battery: батарейка
  broom: веник, метла
  mop: швабра
  clipboard: планшетка
  folder: папка
  document, paper: документ, бумага
  envelope, letter: конверт, письмо
  stapler: степлер
  marker: маркер, фломастер
  menu: меню
  badge, card: пропуск, бейдж, карточка
  backpack: рюкзак
  suitcase, luggage: чемодан, багаж
  handbag, purse: сумочка
  hearing aid: слуховой аппарат
  thermometer: градусник, термометр
  pill: таблетка, пилюля
  cushion: подушка
  sheet: простыня
  toilet paper: туалетная бумага
  toothpaste: зубная паста
  shampoo: шампунь
  teapot: заварочный чайник, чайник
  jug, pitcher: кувшин, графин
  wineglass: бокал, фужер
  corkscrew: штопор
  cutlery: приборы, столовые приборы
  dish: блюдо
  dessert: десерт
  cat: кошка, кот
  dog: собака, пёс
  # Clothes
  clothes: наряд
  t shirt, shirt: футболка, майка
  shirt: сорочка
  blouse, shirt: блузка, блуза
  sweater, jumper, cardigan: свитер, джемпер, кофта
  cardigan: кардиган
  hoodie: толстовка, худи
  jacket, coat: куртка, пиджак, жакет
  coat: плащ, шуба
  lab coat, gown, robe, coat: халат
  dress: платье
  skirt: юбка
  suit: костюм
  vest: жилет, жилетка
  trousers, pants: брюки, штаны
  jeans: джинсы
  shorts: шорты
  apron: фартук, передник
  uniform: форма, униформа, спецовка
  cap, hat: кепка, бейсболка
  helmet, hard hat: каска, шлем
  scarf: шарф, шарфик
  tie: галстук
  glove: перчатка
  mask: маска
  boot: сапог
  slipper: тапок, тапочки
  # People
  person: >-
    люди, людей, людям, людьми, народ, гость, посетитель, клиент, сотрудник, коллега, работник, жилец, постоялец,
    пациент
  man: мужчина, парень, парня, парню
  woman: женщина, девушка
  child: ребёнок, ребёнка, ребёнку, дети, детей, мальчик, девочка
  mother: мама
  father: папа
  grandma: бабушка
  grandpa: дедушка
  nurse: медсестра
  doctor: врач, доктор
  waiter: официант, официантка
