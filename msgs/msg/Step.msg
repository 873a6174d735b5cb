string PENDING="pending"
string RUNNING="running"
string INTERRUPTED="interrupted"
string SUCCESS="success"
string FAILED="failed"
string name
string state
