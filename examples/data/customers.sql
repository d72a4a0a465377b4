CREATE TABLE customers (name text, town text);
COPY customers FROM stdin;
JosГ© GarcГ­a	MГЎlaga
Sшren Kjжrgеrd	Kшbenhavn
Ольга Смирнова	Новосибирск
HГѓВ©lГѓВЁne DuprГѓВ©	OrlГѓВ©ans
\.
