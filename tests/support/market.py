"""A small campaign whose rulings can be worked out by eye: Ann has 100, and a potion costs 20."""

SETTINGS = "key,value\nsystem,custom\nlanguage,en\nseed,the-secret-seed\npurse,personal\ndefault_hp,30\n"
MARKET = {
    "settings": SETTINGS,
    "roster": "name,faction,money,note\nAnn,North,100,\nBo,South,0,\n",
    "skills": "name,effect,amount,reactions\nHit,damage,5,none\n",
    "items": "name,effect,amount,price\nPotion,heal,15,20\n",
    "log": "id,actor,action,target,value,dice,ready\n1,Ann,buy,Potion,,,yes\n2,Ann,give,Bo,1,,yes\n",
}
