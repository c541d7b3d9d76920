import { useState } from "react";
import {
  Button, Descriptions, Drawer, Flex, Form, Input, InputNumber, Modal, Popconfirm, Select, Space,
  Table, Tag,
} from "antd";
import { DeleteOutlined, EditOutlined, EyeOutlined } from "@ant-design/icons";
import { ORDERS, STATUS_COLOURS, money, options } from "./data.js";

const STATUSES = Object.keys(STATUS_COLOURS);

function EditOrder({ order, onSave, onCancel }) {
  const [form] = Form.useForm();
  return (
    <Modal open title={`Edit order ${order.key}`} okText="Save" onOk={form.submit} onCancel={onCancel}>
      <Form form={form} layout="vertical" initialValues={order} onFinish={onSave}>
        <Form.Item label="Customer" name="customer"
          rules={[{ required: true, message: "Customer is required" }]}><Input /></Form.Item>
        <Form.Item label="Status" name="status"><Select options={options(...STATUSES)} /></Form.Item>
        <Form.Item label="Cases" name="cases"><InputNumber min={1} /></Form.Item>
      </Form>
    </Modal>
  );
}

export function Orders() {
  const [orders, setOrders] = useState(ORDERS);
  const [query, setQuery] = useState("");
  const [selected, setSelected] = useState([]);
  const [viewed, setViewed] = useState();
  const [edited, setEdited] = useState();
  const update = (keys, values) => setOrders(
    orders.map((order) => keys.includes(order.key) ? { ...order, ...values } : order));
  const columns = [
    { title: "Order", dataIndex: "key" },
    { title: "Customer", dataIndex: "customer", sorter: (a, b) => a.customer.localeCompare(b.customer) },
    {
      title: "Status", dataIndex: "status",
      filters: STATUSES.map((status) => ({ text: status, value: status })),
      onFilter: (status, order) => order.status === status,
      render: (status) => <Tag color={STATUS_COLOURS[status]}>{status}</Tag>,
    },
    { title: "Cases", dataIndex: "cases" },
    { title: "Total", dataIndex: "total", sorter: (a, b) => a.total - b.total, render: money },
    { title: "Placed", dataIndex: "placed" },
    {
      title: "Actions",
      render: (_, order) => (
        <Space>
          <Button size="small" icon={<EyeOutlined />} onClick={() => setViewed(order)} />
          <Button size="small" icon={<EditOutlined />} onClick={() => setEdited(order)} />
          <Popconfirm title="Delete this order?" description="This cannot be undone." okText="Yes"
            cancelText="No" onConfirm={() => setOrders(orders.filter((other) => other !== order))}>
            <Button size="small" danger icon={<DeleteOutlined />} disabled={order.status === "Delivered"} />
          </Popconfirm>
        </Space>
      ),
    },
  ];
  return (
    <Flex vertical gap="middle">
      <Flex justify="space-between">
        <Input.Search placeholder="Search customers" allowClear onSearch={setQuery} style={{ width: 280 }} />
        <Space>
          {selected.length > 0 && `${selected.length} selected`}
          <Button type="primary" disabled={!selected.length}
            onClick={() => { update(selected, { status: "Shipped" }); setSelected([]); }}>
            Mark as shipped
          </Button>
        </Space>
      </Flex>
      <Table size="middle" columns={columns}
        dataSource={orders.filter((order) => order.customer.toLowerCase().includes(query.toLowerCase()))}
        rowSelection={{ selectedRowKeys: selected, onChange: setSelected }}
        pagination={{
          defaultPageSize: 5, showSizeChanger: true, pageSizeOptions: [5, 10, 20],
          showTotal: (total, [from, to]) => `${from}-${to} of ${total} orders`,
        }} />
      <Drawer title={`Order ${viewed?.key ?? ""}`} open={!!viewed} onClose={() => setViewed()}>
        {viewed && <Descriptions column={1} items={[
          ["Customer", viewed.customer], ["Status", viewed.status], ["Cases", viewed.cases],
          ["Total", money(viewed.total)], ["Warehouse", "North depot"],
        ].map(([label, children]) => ({ key: label, label, children }))} />}
      </Drawer>
      {edited && <EditOrder order={edited} onCancel={() => setEdited()}
        onSave={(values) => { update([edited.key], values); setEdited(); }} />}
    </Flex>
  );
}
