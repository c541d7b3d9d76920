import { useState } from "react";
import { App, Button, Card, Col, Dropdown, Row, Switch, Table, Tree } from "antd";
import { MoreOutlined } from "@ant-design/icons";
import { CATEGORIES, PRODUCTS, money } from "./data.js";

export function Catalog() {
  const { modal } = App.useApp();
  const [products, setProducts] = useState(PRODUCTS);
  const [categories, setCategories] = useState([]);
  const update = (product, values) => setProducts(
    products.map((other) => other === product ? { ...product, ...values } : other));
  const menu = (product) => ({
    items: [
      { key: "restock", label: "Restock 50", onClick: () => update(product, { stock: product.stock + 50 }) },
      {
        key: "discontinue", label: "Discontinue", danger: true,
        onClick: () => modal.confirm({
          title: `Discontinue ${product.key}?`, content: "Customers will no longer be able to order it.",
          onOk: () => setProducts(products.filter((other) => other !== product)),
        }),
      },
    ],
  });
  const columns = [
    { title: "Product", dataIndex: "key" },
    { title: "Category", dataIndex: "category" },
    { title: "Price", dataIndex: "price", render: money },
    { title: "Stock", dataIndex: "stock" },
    {
      title: "Listed", dataIndex: "listed",
      render: (listed, product) => (
        <Switch checked={listed} onChange={(checked) => update(product, { listed: checked })} />),
    },
    {
      key: "actions",
      render: (_, product) => (
        <Dropdown trigger={["click"]} menu={menu(product)}>
          <Button type="text" icon={<MoreOutlined />} />
        </Dropdown>
      ),
    },
  ];
  return (
    <Row gutter={16}>
      <Col span={6}>
        <Card title="Categories">
          <Tree checkable selectable={false} treeData={CATEGORIES} defaultExpandedKeys={["Packaging"]}
            checkedKeys={categories} onCheck={setCategories} />
        </Card>
      </Col>
      <Col span={18}>
        <Table size="middle" pagination={false} columns={columns}
          dataSource={products.filter((product) => !categories.length || categories.includes(product.category))}
          expandable={{ expandedRowRender: (product) => `Stored in aisle ${product.price % 7 + 1}` }} />
      </Col>
    </Row>
  );
}
